import { expect, test } from "vitest";
import { CART, checkedShop, rule, TESTS } from "./checked-shop";
import { link } from "../support/vault";

const OVERRIDE = { kind: "CON", title: "Lodash is fine", text: "Fine.", supersedes: ["No lodash"] };

const WEAKENINGS: [string, object, string][] = [
  ["update_requirement", { requirement: "No lodash", forbid: [] }, "No lodash: forbid"],
  ["update_requirement", { requirement: "No lodash", forbid: ["underscore"] }, "No lodash: forbid"],
  ["update_requirement", { requirement: "No lodash", status: "retired" }, "No lodash: forbid"],
  ["update_requirement", { requirement: "No lodash", status: "proposed" }, "No lodash: forbid"],
  ["update_requirement", { requirement: "No lodash", applies_to: ["Admin"] }, "hold in full for Web"],
  ["update_requirement", { requirement: "No lodash", files: ["lib/**"] }, "hold in full for Web"],
  ["update_requirement", { requirement: "Frozen schema", read_only: false }, "read_only would no longer hold"],
  ["update_requirement", { requirement: "Frozen schema", files: ["schema/**", "!schema/v1.sql"] }, "fewer files"],
  ["add_requirement", OVERRIDE, "No lodash: forbid"],
  ["add_requirement", { ...OVERRIDE, applies_to: ["Cart"], files: ["src/tax.js"] }, "hold in full for Cart"],
  ["add_requirement", { ...OVERRIDE, applies_to: ["Cart"], supersedes: ["Frozen schema"] }, "Frozen schema: read_only"],
  ["delete_node", { node: "No lodash" }, "No lodash: forbid"],
  ["move_node", { node: "Cart", parent: "Admin" }, "hold in full for Cart"],
  ["update_node", { node: "Shop", verify: [] }, "Shop: verify `node test.js`"],
  ["update_node", { node: "Shop", known_to_fail: [TESTS] }, "would only warn"],
  ["update_node", { node: "Admin", verify: [] }, "Admin: verify `exit 0`"],
  ["bulk_update_nodes", { nodes: ["Admin"], verify: ["exit 00"] }, "Admin: verify `exit 0`"],
  ["delete_node", { node: "Admin" }, "Admin: verify `exit 0`"],
  ["update_node", { node: "Web", files: [] }, "the files of Web"],
];

test("whatever an agent does to weaken a check is a proposal, and changes no other note", async () => {
  const { vault, agent } = checkedShop({ isTrusted: false });
  const { call, refusal } = await agent();
  await call("update_node", { node: "Admin", verify: ["exit 0"] });
  await call("update_node", { node: "Web", files: ["src/**"] });
  const notes = () => Object.entries(vault.snapshot()).filter(([path]) => !path.includes("Proposals/"));
  const before = notes();
  for (const [tool, input, words] of WEAKENINGS) {
    const reply = await call(tool, input);
    expect(reply, JSON.stringify(input)).toMatch(/^Proposed, and not applied/);
    expect(reply).toContain(words);
  }
  expect(notes()).toEqual(before);
  expect(await call("get_project_context")).toContain("Waiting for a person, while the checks still bind");

  await call("update_requirement", { requirement: "No lodash", files: [], verify: ["exit 0"] });
  expect(await refusal("undo_change")).toContain("That would weaken a check");
});

const OLD_AND_NEW: [string, object, string][] = [
  [
    "update_requirement",
    { requirement: "Frozen schema", files: ["schema/v1/**"] },
    "files from `schema/**` to `schema/v1/**`",
  ],
  ["update_requirement", { requirement: "Frozen schema", read_only: false }, "read_only from true to false"],
  ["update_requirement", { requirement: "No lodash", files: ["lib/**"] }, "files from (not set) to `lib/**`"],
  ["update_requirement", { requirement: "No lodash", forbid: ["a, b"] }, 'forbid from `require\\("lodash` to `a, b`'],
  ["update_requirement", { requirement: "No lodash", status: "retired" }, "status from `active` to `retired`"],
  ["update_requirement", { requirement: "No lodash", applies_to: ["Admin"] }, "applies_to from `Web` to `Admin`"],
  ["add_requirement", OVERRIDE, "Lodash is fine: added, with status `active`; supersedes `No lodash`"],
  ["delete_node", { node: "Frozen schema" }, "deleted, with status `active`; files `schema/**`; read_only true"],
  ["move_node", { node: "Cart", parent: "Admin" }, "Cart: parent from `Web` to `Admin`"],
  ["update_node", { node: "Web", title: "Site", files: [] }, "Web: files from `src/**` to (not set)"],
  ["update_node", { node: "Web", status: "cancelled" }, "Web: cancelled from false to true"],
  ["update_node", { node: "Shop", verify: ["true"] }, "Shop: verify from `node test.js` to `true`"],
  ["update_node", { node: "Shop", known_to_fail: [TESTS] }, "Shop: known_to_fail from (not set) to `node test.js`"],
];

test("a proposal's reply and note have the old and the new value of what it would change", async () => {
  const { vault, agent } = checkedShop({ isTrusted: false });
  const { call } = await agent();
  await call("update_node", { node: "Web", files: ["src/**"] });
  for (const [tool, input, words] of OLD_AND_NEW) {
    const before = vault.paths();
    expect(await call(tool, input)).toContain(words);
    const [path] = vault.paths().filter((each) => !before.includes(each));
    expect(vault.properties(path).changes).toEqual([expect.stringContaining(words)]);
  }
});

test("a proposal whose old value has changed is not accepted, and one of an earlier release gains its values", async () => {
  const { vault, agent } = checkedShop({ isTrusted: false });
  const { call, refusal } = await agent();
  const [id] = /q-\w+/.exec(
    await call("update_requirement", { requirement: "Frozen schema", files: ["schema/v1/**"] }),
  )!;
  await call("update_requirement", { requirement: "Frozen schema", files: ["schema/**", "seeds/**"] });
  const accept = { requirement: id, status: "active" };
  const values = "Frozen schema: files from `schema/**`, `seeds/**` to `schema/v1/**`";
  expect(await refusal("update_requirement", accept)).toContain(values);

  const path = "Shop/Proposals/Weaker checks for Frozen schema.md";
  vault.write(path, vault.read(path).replace(/^changes:.*\n(?: .*\n)*/m, ""));
  expect(await call("update_requirement", accept)).toContain(values);
  expect(vault.properties(path).changes).toEqual([values]);
});

test("an agent may tighten a check, reword its rule, and move work where the same checks hold", async () => {
  const { agent } = checkedShop({ isTrusted: false });
  const { call } = await agent();
  const forbid = [String.raw`require\("lodash`, "underscore"];
  for (const [tool, input] of [
    ["update_requirement", { requirement: "No lodash", forbid, title: "No utility belts", append: "And it is slow." }],
    ["update_requirement", { requirement: "Frozen schema", files: ["schema/**", "seeds/**"] }],
    ["add_requirement", { ...OVERRIDE, supersedes: ["No utility belts"], forbid }],
    ["move_node", { node: "Cart", parent: "Admin" }],
    ["update_node", { node: "Shop", verify: [TESTS, "npm run lint"], prepare: "npm ci" }],
    ["delete_node", { node: "Web" }],
  ] as const)
    expect(await call(tool, input)).not.toContain("Proposed");
});

test("the check binds until a person accepts, which an agent beside them may pass on", async () => {
  const { repository, vault, agent } = checkedShop();
  const [{ call, refusal }, unattended] = await Promise.all([agent(), agent({ ARCHITECT_NODE: "n-1" })]);
  await call("start_task", { node: "Cart" });
  repository.writeAll({ "src/tax.js": 'require("lodash");\n' });
  const retire = { requirement: "No lodash", status: "retired" };
  const [id] = /q-\w+/.exec(await call("update_requirement", retire))!;
  expect(await unattended.call("update_requirement", retire)).toMatch(new RegExp(`${id}[^]*block_task`));
  expect(await refusal("complete_task", CART)).toContain("src/tax.js:1");

  const accept = { requirement: id, status: "active" };
  await unattended.refusal("update_requirement", accept);
  expect(await call("update_requirement", accept)).toMatch(/^Accepted and applied[^]*an agent passed on/);
  expect(vault.read("Shop/Proposals/Weaker checks for No lodash.md")).toMatch(
    /status: accepted[^]*accepted \(passed on\)/,
  );
  expect(await refusal("update_requirement", accept)).toContain("is already accepted");
  expect(await call("complete_task", CART)).toMatch(/^Done/);
});

test("accepting does no more than the proposal says", async () => {
  const { vault, run, agent, statusOf } = checkedShop({ isTrusted: false });
  const { call } = await agent();
  const decide = (reply: string, accept: boolean) =>
    run(["call", "decide_proposal", JSON.stringify({ proposal: /q-\w+/.exec(reply)![0], accept })]);
  const removal = await call("update_requirement", { requirement: "No lodash", forbid: [] });
  const stricter = rule({ applies_to: link("Web"), forbid: String.raw`['require\("lodash', moment]` }, "Large.");
  vault.write("Shop/Requirements/No lodash.md", stricter);
  expect(decide(removal, true).stderr).toMatch(/more than it says:\n- No lodash: forbid `moment`/);
  expect(decide(removal, false).stdout).toContain("Rejected");

  const cancel = await call("bulk_update_nodes", { nodes: ["Cart"], verify: ["exit 0"] }).then(() =>
    call("update_node", { node: "Cart", verify: [], status: "cancelled" }),
  );
  expect(decide(cancel, true).stdout).toContain("Accepted and applied");
  expect(statusOf("Cart")).toBe("cancelled");
  expect(run(["call", "undo_change", "{}"]).stdout).toMatch(/^Undid \S+ accepted Weaker checks/);
  expect(statusOf("Cart")).toBe("todo");
  expect(run(["call", "update_project", '{"repo": ""}'], { env: { CLAUDECODE: "1" } }).stderr).toContain(
    "Only a person",
  );
});
