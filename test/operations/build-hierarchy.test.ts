import { expect, test } from "vitest";
import { connect } from "../support/bridge";
import { link, makeVault, shop } from "../support/vault";

const OUTLINE = `
- Checkout {release: MVP; P1}
  Paying for a cart.
  - Payment form {depends_on: Cart; level: task; files: src/pay/**; tags: ui, Needs design}
    Done when:
    - [ ] A declined card shows the reason
  - Cart
`;

async function start(nodes = {}) {
  const vault = makeVault(shop(nodes));
  const agent = await connect(vault);
  const build = (outline, more = {}) => agent.call("build_hierarchy", { outline, ...more });
  const refused = async (outline) => {
    const before = vault.snapshot();
    const text = await agent.refusal("build_hierarchy", { outline });
    expect(vault.snapshot()).toEqual(before);
    return text;
  };
  return { vault, agent, build, refused };
}

test("one call plans a feature", async () => {
  const { vault, agent, build } = await start();
  expect((await build(OUTLINE)).replace(/ \([nv]-\w+\)/g, "")).toBe(
    "Created 3 nodes:\n- Checkout epic\n  - Payment form task\n  - Cart feature\nNew releases, after the others: MVP.",
  );
  expect(vault.properties("Checkout")).toMatchObject({ release: "[[MVP]]", priority: "P1", status: "todo" });
  expect(vault.properties("Payment form")).toMatchObject({
    parent: "[[Checkout]]",
    depends_on: ["[[Cart]]"],
    files: ["src/pay/**"],
    tags: ["ui", "Needs-design"],
    order: 1,
  });
  expect(vault.read("Payment form")).toMatch(/---\n## Done when\n- \[ \] A declined card shows the reason\n$/);
  expect(await agent.call("get_next_task")).toMatch(/^Next: Cart /);
});

test("sent again, it changes nothing, and names what is already done", async () => {
  const { vault, agent, build } = await start();
  await build(OUTLINE);
  await agent.call("complete_task", { node: "Cart", summary: "Built." });
  await agent.call("update_node", { node: "Checkout", priority: "P3" });
  vault.edit("Payment form", "[ ]", "[x]");
  const before = vault.snapshot();
  const reply = await build(OUTLINE);
  expect(vault.snapshot()).toEqual(before);
  expect(reply).toMatch(/^Created nothing[^]*- Cart \(n-\w+\): done[^]*- Checkout: priority P3/);
});

test("a repeated node gains only the text and fields that it lacks", async () => {
  const { vault, agent, build } = await start();
  await build(OUTLINE);
  await agent.call("log_progress", { node: "Cart", text: "Halfway" });
  await build("- Checkout\n  - Cart {P3; tags: ui}\n    Holds items.\n  - Receipt");
  expect(vault.properties("Cart")).toMatchObject({ priority: "P3", tags: ["ui"] });
  expect(vault.read("Cart")).toMatch(/Holds items.\n\n## Log\n.*Halfway/);
  expect(vault.properties("Receipt")).toMatchObject({ parent: "[[Checkout]]", order: 3 });
});

test("an outline goes under its parent, also when it repeats the parent", async () => {
  const { vault, build } = await start({ Checkout: { type: "epic" } });
  await build("Paying for a cart.\n\n- Cart", { parent: "Checkout" });
  await build("# Checkout\n- Receipt", { parent: "Checkout" });
  expect(vault.paths("Shop/Nodes/")).toHaveLength(3);
  expect(vault.properties("Receipt")).toMatchObject({ parent: "[[Checkout]]", type: "feature" });
  expect(vault.read("Checkout")).toContain("Paying for a cart.");
});

test("every bad title and every other fault is listed at once, and nothing is written", async () => {
  const { refused } = await start();
  const text = await refused(
    "- Implement login {release: Beta}\n  - Adding a form {depends_on: Ghost}\n  - Session {level: epic}\n  - Token {priority: soon}",
  );
  for (const fault of ['"Implement login"', '"Adding a form"', "→ Ghost", "Session: epic", "line 4: priority: soon"]) {
    expect(text).toContain(fault);
  }
});

test("an existing node's title is not judged, nor a bug's symptom", async () => {
  const { build } = await start({ "Implement login": { type: "epic" } });
  expect(await build("- Implement login\n  - User cannot log in {tags: bug}")).toMatch(/^Created 1 node/);
});

test.each([
  ["each other", "- Cart {depends_on: Form}\n- Form {depends_on: Cart}"],
  ["itself", "- Cart {depends_on: Cart}"],
  ["its parent", "- Cart\n  - Form {depends_on: Cart}"],
  ["what already waits on it", "- Store\n  - Index {depends_on: Search}"],
])("work that depends on %s is refused", async (_name, outline) => {
  const { refused } = await start({ Store: { type: "epic" }, Search: { type: "epic", depends_on: link("Store") } });
  expect(await refused(outline)).toMatch(/would form a loop/);
});

test("of nodes with one title a dependency means the sibling, and else needs a label", async () => {
  const { vault, build, refused } = await start();
  const twins = "- Web\n  - Tests {id: web}\n- App\n  - Tests\n  - Bundle {depends_on: Tests}\n";
  expect(await refused(`${twins}- Launch {depends_on: Tests}`)).toMatch(/Several nodes have this title/);
  await build(`${twins}- Launch {depends_on: web}`);
  const parentOfPrerequisite = (title) => vault.properties(vault.properties(title).depends_on[0].slice(2, -2)).parent;
  expect([parentOfPrerequisite("Bundle"), parentOfPrerequisite("Launch")]).toEqual(["[[App]]", "[[Web]]"]);
});

test.each([
  ["Just words", /has no items/],
  ["- Row\n".repeat(5001), /5001 items, and one call takes 5000/],
  [`- ${"x".repeat(1001)}`, /at most 1000 characters/],
  ["- Rule {type: requirement}", /add_requirement/],
])("refusal %# says what to do", async (outline, message) => {
  expect(await (await start()).refused(outline)).toMatch(message);
});
