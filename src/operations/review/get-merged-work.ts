import { backlogOf } from "../../domain/backlog";
import { named } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { mergeStateFinder } from "../reconcile/merge-state";
import { readableCodeOf } from "../session";
import { bullets, label, untruncated } from "../text-format";
import { loggedWork, shortHash } from "../work/logged-work";

export const getMergedWork = defineOperation({
  name: "get_merged_work",
  description: "The work in review that a trunk, such as main, already has.",
  readOnly: true,
  input: () => ({ pid: field.pid() }),
  async run(input, session) {
    const plan = await readPlan(session, input, (each) => each);
    const logged = new Map(backlogOf(plan).inReview.map((node) => [node, loggedWork(node)]));
    const snapshot = logged.size > 0 ? await (await readableCodeOf(session, plan))?.snapshot() : undefined;
    if (!snapshot) return [];
    const stateOf = await mergeStateFinder(snapshot, logged);
    // Work that only the checked-out branch has is merged only if that branch is a trunk.
    const checkedOut = snapshot.trunks.find((name) => name === snapshot.branch);
    const oldestFirst = [...snapshot.ahead, ...snapshot.history].reverse();
    const lastChange = new Map(oldestFirst.flatMap(({ time, changes }) => changes.map(({ path }) => [path, time])));
    return [...logged].flatMap(([node, { latestWork }]) => {
      const state = stateOf(node);
      if (!("commit" in state) || state.place === "branch") return [];
      const branch = state.place === "trunk" ? state.commit.branch : checkedOut;
      // Its commits may be merged while a file that it left uncommitted is not.
      const hasAllFiles = latestWork?.files.every(
        (path) => (lastChange.get(path) ?? -1) >= (latestWork.startTime ?? 0),
      );
      return branch && hasAllFiles !== false ? { ...named(node), branch, commit: shortHash(state.commit.hash) } : [];
    });
  },
  reply: (merged) =>
    bullets(untruncated(merged), (each) => `${label(each)}: in ${each.branch} at ${each.commit}`) ||
    "No work in review is known to be merged.",
});
