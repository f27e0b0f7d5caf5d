import { connect } from "../../support/bridge";
import { link, makeVault, note, shop } from "../../support/vault";

export const FOLDER = "Shop/Workflows/Payment retries";
export const RESEARCH = `${FOLDER}/03_research`;

export function checkoutVault(files = {}) {
  return makeVault({
    ...shop({ Checkout: { id: "n-checkout", type: "epic", body: "Taking the money." } }, { id: "p-shop" }),
    "Shop/Requirements/No card numbers.md": note(
      { id: "r-cards", type: "requirement", kind: "CON", applies_to: link("Checkout") },
      "Card numbers are never stored.",
    ),
    ...files,
  });
}

/** An agent that has just started the workflow "Payment retries" on the epic Checkout. */
export async function started(input = {}, files = {}) {
  const vault = checkoutVault(files);
  const agent = await connect(vault);
  const request = "Retry failed payments.";
  await agent.call("start_workflow", { title: "Payment retries", request, node: "Checkout", ...input });
  return {
    vault,
    agent,
    phase: () => vault.properties(`${FOLDER}/Payment retries.md`).phase,
    advance: (event: string, text?: string) => agent.call("advance_workflow", { event, text }),
    dispatch: (kind: string, topic: string) =>
      agent.call("dispatch_research", { kind, topic, questions: [`What about ${topic}?`] }),
    submit: (kind: string, topic: string) =>
      agent.call("submit_research", { kind, topic, summary: `All about ${topic}.`, detail: "Evidence." }),
  };
}
