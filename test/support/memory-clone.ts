import { OPERATIONS } from "../../src/operations/catalog";
import { runTool } from "../../src/operations/run-tool";
import { newSession } from "../../src/operations/session";
import { indexOf } from "../../src/store/merge/index-overlay";
import { mergePlans } from "../../src/store/merge/merge-plans";
import { Store } from "../../src/store/store";
import { MACHINE } from "./memory-session";
import { MemoryStorage } from "./memory-storage";

export type Texts = Record<string, string>;

/** A copy of a vault in memory, with an agent and a person who work in it. */
export function memoryClone(texts: Texts = {}, agentName = "claude") {
  const storage = new MemoryStorage(texts);
  const store = new Store(storage, MACHINE, storage.watcher());
  const sessions = {
    agent: newSession({ store, caller: { role: "agent", name: agentName, process: "1" } }),
    person: newSession({ store, caller: { role: "person", name: "person" } }),
  };
  const attempt = (role: keyof typeof sessions, name: string, input: object = {}) =>
    runTool(
      OPERATIONS.find((operation) => operation.name === name)!,
      input,
      sessions[role],
    );
  const callAs =
    (role: keyof typeof sessions) =>
    async (name: string, input: object = {}) => {
      const { text, isError } = await attempt(role, name, input);
      if (isError) throw new Error(`${name} was refused: ${text}`);
      return text;
    };
  return {
    store,
    attempt,
    agent: callAs("agent"),
    person: callAs("person"),
    plan: () => store.read((index) => index.plans[0]!),
    files: () => storage.snapshot(),
    edit: (path: string, text?: string) => storage.edit(path, text),
    /** Makes its files these. */
    become(files: Texts) {
      const now = storage.snapshot();
      for (const path of Object.keys({ ...now, ...files }))
        if (now[path] !== files[path]) storage.edit(path, files[path]);
    },
  };
}

export type MemoryClone = ReturnType<typeof memoryClone>;

export const indexOfTexts = (texts: Texts) => indexOf(new Map(Object.entries(texts)));

/** Merges three whole vaults, passing on only what changed, as `sync` does. */
export function mergeVaults(base: Texts, local: Texts, remote: Texts, index = indexOfTexts(local)) {
  const isChanged = ([path]: [string, string]) => base[path] !== local[path] || base[path] !== remote[path];
  const changed = (texts: Texts) => new Map(Object.entries(texts).filter(isChanged));
  const merged = mergePlans({ base: changed(base), local: changed(local), remote: changed(remote) }, index);
  const files = Object.entries({ ...local, ...Object.fromEntries(merged.changes) }).filter(
    ([, text]) => text !== undefined,
  );
  return { ...merged, files: Object.fromEntries(files) as Texts };
}
