import { expect, test } from "vitest";
import { makeTeam } from "../support/team";
import { note, shop } from "../support/vault";

const PROPOSAL = "Shop/Proposals/Weaker checks for No console.md";
const PLAN = {
  ...shop({ Cart: { id: "n-cart", type: "task" } }, { id: "p-shop" }),
  "Shop/Requirements/No console.md": note({ id: "r-console", type: "requirement", files: "src/**", forbid: "console" }),
};

async function teamWithProposal() {
  const { remote, machines } = await makeTeam(PLAN, 2, { auto: true });
  const [ann, bob] = machines;
  const reply = await ann.agent.call("update_requirement", { requirement: "No console", files: ["src/lib/**"] });
  return { remote, ann, bob, id: /q-\w+/.exec(reply)![0] };
}

test("a rejection is logged, and a teammate who then accepts is told of it", async () => {
  const { remote, ann, bob, id } = await teamWithProposal();
  await bob.person.call("decide_proposal", { proposal: id });
  await bob.sync();
  expect(remote.text(PROPOSAL)).toMatch(/^- \d{4}-\d\d-\d\d \d\d:\d\d ann: rejected$/m);
  expect(await ann.person.refusal("decide_proposal", { proposal: id, accept: true })).toContain("already rejected");
  expect(ann.vault.properties("No console").files).toBe("src/**");
});

test("an agent that passes on a decision fetches the proposal, and a teammate's decision, first", async () => {
  const { ann, bob, id } = await teamWithProposal();
  expect(await bob.agent.call("update_requirement", { requirement: id, status: "retired" })).toMatch(/^Rejected/);
  const accept = { requirement: id, status: "active" };
  expect(await ann.agent.refusal("update_requirement", accept)).toContain("already rejected");
});
