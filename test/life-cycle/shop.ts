import type { Caller } from "../../src/domain/claims";
import { runTool } from "../../src/operations/run-tool";
import { OPERATIONS } from "../../src/operations/catalog";
import { newSession } from "../../src/operations/session";
import { Store } from "../../src/store/store";
import { MACHINE } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { shop } from "../support/vault";

/** One vault in memory, with a person, two agents and an unattended one, each in a session of its own. */
export async function openShop(outline?: string, files = shop({}, { levels: ["task"] })) {
  const storage = new MemoryStorage(files);
  const store = new Store(storage, MACHINE, storage.watcher());
  const as = (caller: Caller) => {
    const session = newSession({ store, caller });
    const attempt = (name: string, input = {}) =>
      runTool(
        OPERATIONS.find((operation) => operation.name === name)!,
        input,
        session,
      );
    const expecting =
      (isRefusal: boolean) =>
      async (name: string, input = {}) => {
        const { text, isError } = await attempt(name, input);
        if (isError !== isRefusal) throw new Error(`${name} was ${isError ? "refused" : "not refused"}: ${text}`);
        // Ids are random.
        return text.replace(/ \([a-z]-[0-9a-z]{8}\)/g, "");
      };
    return Object.assign(expecting(false), { attempt, refusal: expecting(true), session });
  };
  const person = as({ role: "person", name: "owner" });
  const read = async (name: string, input = {}) => (await person.attempt(name, input)).data;
  const pathOf = (name: string) => Object.keys(storage.snapshot()).find((path) => path.endsWith(`/${name}.md`))!;
  const text = (name: string) => storage.snapshot()[pathOf(name)];
  const nodes = async () => JSON.parse((await read("export_plan", { format: "json" })).text).nodes;
  if (outline) await person("build_hierarchy", { outline });
  return {
    storage,
    as,
    person,
    agent: as({ role: "agent", name: "claude", process: "1", worktree: "/shop" }),
    other: as({ role: "agent", name: "codex", process: "2", worktree: "/other" }),
    unattended: as({ role: "agent", name: "coder", process: "3", worktree: "/run", isUnattended: true }),
    read,
    nodes,
    pathOf,
    text,
    /** A hand edit. */
    edit(name: string, from: string | RegExp, to: string) {
      if (text(name).replace(from, to) === text(name)) throw new Error(`${name} has no ${from}`);
      storage.edit(pathOf(name), text(name).replace(from, to));
    },
    status: async (node: string) => (await read("get_node", { node })).status,
    release: async (node: string) => (await read("get_node", { node })).release,
    statuses: async () => Object.fromEntries((await nodes()).map(({ title, status }) => [title, status])),
    flagged: async () => (await read("search_project", { recheck: true })).results.map(({ title }) => title).sort(),
  };
}

export type Shop = Awaited<ReturnType<typeof openShop>>;

export async function finish({ agent }: Shop, ...nodes: string[]) {
  for (const node of nodes) {
    await agent("start_task", { node });
    await agent("complete_task", { node, summary: `${node} is built.`, checked: "all" });
  }
}
