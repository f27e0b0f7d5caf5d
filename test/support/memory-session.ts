import { backlogOf } from "../../src/domain/backlog";
import { problemsOf } from "../../src/domain/problems";
import { laterDependencies } from "../../src/domain/release-conflicts";
import { statisticsOf } from "../../src/domain/statistics";
import { lanesOf } from "../../src/domain/story-map";
import { rankMatches } from "../../src/domain/search-ranking";
import { runTool } from "../../src/operations/run-tool";
import { OPERATIONS } from "../../src/operations/catalog";
import { newSession } from "../../src/operations/session";
import type { Machine, Storage, Watcher } from "../../src/store/storage";
import { Store } from "../../src/store/store";

export const MACHINE: Machine = {
  folder: ".architect/here",
  formerFolders: [],
  refresh: async () => undefined,
  lock: async () => ({
    followsEviction: false,
    isHeld: () => true,
    keepAlive: () => undefined,
    release: () => undefined,
  }),
  announce: () => undefined,
  isRunning: () => true,
  hasFolder: () => true,
};

/** A store in this process, and the operations on it. */
export function sessionOver(storage: Storage, watcher?: Watcher, machine = MACHINE) {
  const store = new Store(storage, machine, watcher);
  const caller = { role: "agent", name: "claude", process: "1" } as const;
  const session = newSession({ store, caller });
  const attempt = (name: string, input = {}) =>
    runTool(
      OPERATIONS.find((operation) => operation.name === name)!,
      input,
      session,
    );
  return {
    store,
    attempt,
    /** The reply's text. Throws if the call is refused. */
    async call(name: string, input = {}) {
      const { text, isError } = await attempt(name, input);
      if (isError) throw new Error(`${name} was refused: ${text}`);
      return text;
    },
    /** Everything that the index has computed, as plain data, to compare two stores by. */
    indexSnapshot: () =>
      store.read((index) =>
        index.plans.map((plan) => ({
          project: plan.project.path,
          texts: Object.fromEntries([...plan.items()].map(({ path, note }) => [path, note.text])),
          nodes: plan.nodes.map((node) => ({
            path: node.path,
            title: node.title,
            ref: node.ref,
            level: node.level,
            parent: node.parent?.path,
            rollUp: node.rollUp,
            priority: node.priority,
            release: node.release?.path,
            dependsOn: node.dependsOn.map(({ path }) => path),
            dependants: node.dependants.map(({ path }) => path).sort(),
            attached: node.attached.map(({ path }) => path).sort(),
          })),
          releases: plan.releases.map(({ path }) => path),
          requirements: plan.requirements.map(({ path, projectWide }) => ({ path, projectWide })),
          problems: problemsOf(plan),
          backlog: Object.values(backlogOf(plan)).map((list) => [...list].flat().map(({ path }) => path)),
          lanes: lanesOf(plan).map(({ node, cards }) => [node, ...cards].map((each) => each?.path)),
          conflicts: [...laterDependencies(plan)].flat().map(({ path }) => path),
          found: rankMatches({ beside: [], tops: plan.roots, passes: () => true }, "a e n").items.map(
            ({ path }) => path,
          ),
          tasks: statisticsOf(plan).tasks,
          progress: [...statisticsOf(plan).byRelease.values()],
        })),
      ),
  };
}
