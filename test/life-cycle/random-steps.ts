import fc from "fast-check";
import { STATUSES } from "../../src/domain/vocabulary";
import { openShop } from "./shop";

const OUTLINE = `
- A {release: v1}
  - A1
  - A2
    Done when
    - [ ] It works
- B {release: v1}
  Done when
  - [ ] The parts work together
  - B1
- C {release: v2}
- D {depends_on: C}`;

const WEIGHTS = {
  start: 4,
  complete: 7,
  pause: 1,
  block: 2,
  answer: 3,
  set: 4,
  addChild: 2,
  move: 3,
  remove: 1,
  addBox: 1,
  ship: 1,
  editRule: 3,
  retireOverride: 1,
  verdict: 1,
  typeStatus: 2,
  typeChild: 1,
  typeParent: 1,
  eraseNote: 1,
};

export const anyStep = fc.record({
  kind: fc.oneof(...Object.entries(WEIGHTS).map(([kind, weight]) => ({ weight, arbitrary: fc.constant(kind) }))),
  node: fc.nat(7),
  other: fc.nat(8),
  who: fc.constantFrom("agent", "agent", "person", "other", "unattended"),
  status: fc.constantFrom(...STATUSES),
  flag: fc.boolean(),
});
export const anySteps = fc.array(anyStep, { maxLength: 25, size: "max" });
export type Step = typeof anyStep extends fc.Arbitrary<infer T> ? T : never;

export const isHandEdit = ({ kind }: Step) => /^(?:type|erase)/.test(kind);

/** A plan that takes random steps, and a record of what was done to it that shares no code with the product. */
export async function randomPlan() {
  const shop = await openShop(OUTLINE);
  const { person, storage } = shop;
  await person("add_requirement", { kind: "SAR", title: "Rule", text: "Version 0." });
  await person("add_requirement", {
    kind: "SAR",
    title: "Override",
    text: "Version 0.",
    applies_to: "B",
    supersedes: "Rule",
  });
  /** Nodes that somebody finished, accepted or set to done, and that nobody has opened since. */
  const finished = new Set<string>();
  /** Nodes that were sent to a person's review, and not accepted since. */
  const inReview = new Set<string>();
  let made = 0;

  /** Returns the node that the step was about, or nothing if it was refused. */
  async function take(step: Step) {
    const nodes = await shop.nodes();
    const node = nodes[step.node % nodes.length];
    const other = nodes[step.other];
    if (!node) return undefined;
    const { title, status: was } = node;
    const { kind, status, flag, who } = step;
    const call = async (name: string, input = {}, by = who) => !(await shop[by].attempt(name, input)).isError;
    const record = (now: string, isPersonsWord: boolean) => {
      if (now === "done") finished.add(title);
      else finished.delete(title);
      if (now === "done" && isPersonsWord) inReview.delete(title);
    };
    const write = (from: RegExp, to: string) =>
      storage.edit(node.path, storage.snapshot()[node.path].replace(from, to));

    const steps = {
      start: () => call("start_task", { node: title, take_over: flag }),
      pause: () => call("pause_task", { node: title, take_over: true }),
      async complete() {
        const review = flag && step.other % 2 === 0;
        const input = {
          node: title,
          summary: `Try ${++made}.`,
          checked: step.other < 6 ? "all" : "1",
          review,
          take_over: true,
        };
        if (!(await call("complete_task", input))) return false;
        record(await shop.status(title), false);
        return !review || inReview.add(title);
      },
      block: async () =>
        (await call("block_task", { node: title, reason: "Why?", take_over: true })) && (finished.delete(title), true),
      async answer() {
        if (!(await call("update_node", { node: title, answer: `Answer ${++made}` }))) return false;
        finished.delete(title);
        return was === "blocked" || inReview.add(title);
      },
      async set() {
        if (!(await call("update_node", { node: title, status }))) return false;
        if (status === was) return true;
        record(status, who === "person" || (who !== "unattended" && was === "in-review"));
        const isSentBack = was === "in-review" && (status === "todo" || status === "in-progress");
        return !(status === "in-review" || isSentBack) || inReview.add(title);
      },
      addChild: () => call("build_hierarchy", { parent: title, outline: `- Part ${++made}` }),
      move: () => call("move_node", { node: title, parent: other?.title ?? "" }),
      remove: () => call("delete_node", { node: title, subtree: true }),
      addBox: () => call("update_node", { node: title, append: `## Done when\n- [ ] Box ${++made}` }),
      ship: () => call("plan_release", { title: flag ? "v2" : "v1", ship: true }),
      editRule: () =>
        call("update_requirement", { requirement: flag ? "Override" : "Rule", append: `Version ${++made}.` }),
      retireOverride: () => call("update_requirement", { requirement: "Override", status: "retired" }),
      verdict: () => call("update_node", { node: title, recheck: flag ? "reopen" : "confirm" }),
      typeStatus() {
        const isKept =
          /^own_status:/m.test(storage.snapshot()[node.path]) && !["draft", "blocked", "cancelled"].includes(status);
        write(/^status: .*/m, `status: ${status}`);
        if (!isKept) record(status, true);
        return true;
      },
      typeChild() {
        storage.edit(`Shop/Nodes/Typed ${++made}.md`, `---\ntype: task\nparent: "[[${title}]]"\nstatus: todo\n---\n`);
        return true;
      },
      typeParent() {
        const isBelow = (each) =>
          each !== undefined && (each === node || isBelow(nodes.find(({ id }) => id === each.parent)));
        if (!other || isBelow(other)) return false;
        write(/^(?:parent: .*\n)?(?=status:)/m, `parent: "[[${other.title}]]"\n`);
        return true;
      },
      eraseNote() {
        if (nodes.some(({ parent }) => parent === node.id)) return false;
        storage.edit(node.path);
        return true;
      },
    };
    return (await steps[kind]()) ? node : undefined;
  }

  return { ...shop, take, finished, inReview };
}
