import { vi } from "vitest";
import { randomText } from "../../src/domain/ids";
import { levelBelow } from "../../src/domain/plan/node";
import type { Plan } from "../../src/domain/plan/plan";
import { problemsOf } from "../../src/domain/problems";
import { isStale } from "../../src/store/stored-statuses";
import type { VaultIndex } from "../../src/store/vault-index";

/** Numbers from 0 up to 1, the same for one seed. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Ids decide ties in a merge, so a failing seed repeats only with the same ids. Restore the mocks afterwards. */
export function seedIds(seed: number): void {
  const random = seededRandom(-seed - 2);
  const fill = vi.spyOn(crypto, "getRandomValues").mockImplementation((array) => {
    const bytes = array as Uint8Array;
    bytes.set(bytes.map(() => random() * 256));
    return array;
  });
  // Uses up the bytes that were drawn before.
  fill.mockClear();
  while (fill.mock.calls.length === 0) randomText(1);
}

/** One copy of a vault with the project Shop. */
export interface Editable {
  /** May be refused. */
  attempt(role: "agent" | "person", name: string, input: object): Promise<unknown>;
  plan(): Promise<Plan>;
  files(): Record<string, string>;
  /** As an editor would. Without a text, it deletes the file. */
  edit(path: string, text?: string): void;
}

export const OUTLINE = `- Shopping
  - Cart
    - Add an item
    - Remove an item
  - Search
- Paying
  - Card
    - Charge
  - Refund`;

/** Few, so that two clones often choose the same. */
const TITLES = ["Basket", "basket", "Coupon", "Tax", "Cart", "Why? Because"];
const WORD = /word\d+x/g;

export const wordsIn = (files: Record<string, string>): Set<string> => new Set(Object.values(files).join().match(WORD));

/** Makes random changes, each with a word of its own, and remembers the words that must never be lost. */
export class RandomEditor {
  readonly words = new Set<string>();
  /** What was done, for the message of a failing test. */
  readonly steps: string[] = [];
  private count = 0;

  constructor(private readonly random: () => number) {}

  pick<T>(values: readonly T[]): T {
    return values[Math.floor(this.random() * values.length)]!;
  }

  async change(vault: Editable): Promise<void> {
    const before = wordsIn(vault.files());
    await this.pick(this.actions(vault, await vault.plan()))();
    const after = wordsIn(vault.files());
    for (const word of before) if (!after.has(word)) this.words.delete(word);
    for (const word of after) if (!before.has(word)) this.words.add(word);
  }

  private actions(vault: Editable, plan: Plan): (() => unknown)[] {
    const word = `word${++this.count}x`;
    const title = this.pick(TITLES);
    const [one, other] = [this.pick(plan.nodes), this.pick(plan.nodes)];
    const [leaf, otherLeaf] = [1, 2].map(() => this.pick(plan.nodes.filter(({ rollUp }) => rollUp.isTask)));
    const begun = this.pick(plan.nodes.filter(({ rollUp }) => rollUp.isTask && rollUp.own !== "todo")) ?? leaf;
    const [node, rule, release, doc] = [
      one?.id,
      this.pick(plan.requirements)?.id,
      this.pick(plan.releases),
      this.pick(plan.docs)?.id,
    ];
    const link = `[[${other?.path.replace(/^.*\/|\.md$/g, "")}]]`;
    const as = (role: "agent" | "person") => (name: string, input: object) => () => {
      this.steps.push(`${role} ${name} ${JSON.stringify(input)}`);
      return vault.attempt(role, name, input);
    };
    const [agent, person] = [as("agent"), as("person")];
    const byHand = (path: string | undefined, edit: (text: string) => string | undefined) => () => {
      const text = path && edit(vault.files()[path] ?? "");
      this.steps.push(`by hand ${path} ${JSON.stringify(text)}`);
      if (path) vault.edit(path, text);
    };
    const addCard = (text: string): string => {
      const { nodes = [] } = JSON.parse(text || "{}") as { nodes?: object[] };
      return JSON.stringify({ nodes: [...nodes, { id: word, type: "text", text: `${word} ${link}` }], edges: [] });
    };
    const isFree = (name: string): boolean =>
      plan.pathsNamed(name).length + plan.names.formerlyNamed(name).length === 0;
    const replaceLine = (text: string): string => text.replace(/^(?:- \[.\] )?word\d+x.*/m, word);
    return [
      person("add_node", { title, parent: node }),
      person("add_node", { title: word, parent: node }),
      person("update_node", { node, title }),
      person("update_node", { node, append: `${word} see ${link}` }),
      person("update_node", { node: leaf?.id, append: `## Done when\n- [ ] ${word}` }),
      person("update_node", { node, tags: [word], priority: this.pick(["P1", "P3"]) }),
      person("update_node", { node, assignee: this.pick(["ada", "bo"]), verify: [word] }),
      person("update_node", { node, status: this.pick(["todo", "done", "cancelled", "draft", "in-progress"]) }),
      person("update_node", { node: begun?.id, answer: word }),
      person("update_node", { node, level: this.pick(plan.levels) }),
      person("move_node", { node: leaf?.id, parent: otherLeaf?.id, level: "task" }),
      person("move_node", { node, parent: other?.id, level: levelBelow(plan.levels, other) }),
      person("move_node", { node, parent: other?.id }),
      person("set_dependencies", { node, add: [other?.id] }),
      person("set_dependencies", { node, add: [other?.id] }),
      person("delete_node", { node, subtree: true }),
      person("plan_release", { title: this.pick(["MVP", "Later"]), nodes: [node] }),
      person("plan_release", { title: release?.title, ship: true }),
      person("add_requirement", { kind: "CON", title: `No ${title}`, text: `${word} ${link}`, applies_to: [node] }),
      person("update_requirement", { requirement: rule, forbid: [word] }),
      person("update_requirement", { requirement: rule, status: "retired" }),
      person("update_requirement", { requirement: rule, applies_to: [node, other?.id] }),
      person("create_doc", { node, title, text: word }),
      person("update_doc", { doc, append: word }),
      agent("start_task", {}),
      agent("start_task", { node: leaf?.id, take_over: true }),
      agent("log_progress", { node: begun?.id, text: `${word}\n${link}` }),
      agent("log_progress", { node, text: word }),
      agent("pause_task", { node: begun?.id }),
      agent("block_task", { node: begun?.id, reason: word, take_over: true }),
      agent("complete_task", { node: begun?.id, summary: word, checked: ["all"], take_over: true }),
      agent("complete_task", { node: begun?.id, summary: word, review: true, take_over: true }),
      byHand(one?.path, (text) => `${text}${word}\n`),
      byHand(one?.path, replaceLine),
      byHand(this.pick(plan.nodes.filter(({ note }) => /^word/m.test(note.text)))?.path, replaceLine),
      byHand(one?.path, (text) => text.replace("- [ ]", "- [x]")),
      byHand(one?.path, (text) => text.replace(/\r?\n/g, "\r\n")),
      byHand(one?.path, (text) => text.replace(/^owner: .*\r?\n/m, "").replace(/(\r?\n)---/, `$1owner: ${word}$1---`)),
      byHand(one?.path, (text) => text.replace(/\r?\n/, `$&# ${word}$&`)),
      byHand(other && isFree("Memo") ? "Shop/Nodes/Memo.md" : undefined, () => `---\nparent: ${link}\n---\n${word}`),
      byHand("Shop/Ideas.md", (text) => `${text}${word} ${link}\n`),
      byHand("Shop/Board.canvas", addCard),
    ];
  }
}

/** What keeps a vault's plans from being valid. */
export function faultsIn(index: VaultIndex, { mayBeStale = false } = {}): string[] {
  return index.plans.flatMap((plan) => [
    ...problemsOf(plan).map(({ path, message }) => `${path}: ${message}`),
    ...(mayBeStale ? [] : plan.nodes).filter(isStale).map(({ path }) => `${path}: its rolled-up status is not stored`),
  ]);
}
