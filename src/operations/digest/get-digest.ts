import { forEachInSlices } from "../../domain/time-slices";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { readableCodeOf } from "../session";
import { clip, truncate, type Truncated } from "../text-format";
import { burnUps } from "./burn-up";
import { changedNotes } from "./changed-notes";
import type { Digest, DigestEntry } from "./digest";
import { digestText } from "./digest-text";
import { evidenceSince } from "./evidence";
import { finishedWork, passedOnAcceptances, perhapsFinishedWork } from "./finished-work";
import { getUnloggedCommits } from "./get-unlogged-commits";
import { recordLook } from "./last-look";
import { logSummaryOf } from "./log-summary";
import { MAX_ENTRIES, periodStart } from "./period";
import { waitingEntries } from "./waiting-entries";

const MAX_TEXT_CHARS = 400;

export const getDigest = defineOperation({
  name: "get_digest",
  description: "What happened since a time, or since the person last looked, and what waits on them.",
  readOnly: true,
  input: () => ({
    since: field.line().optional(),
    /** For a view that asks again after each change: leaves out the commits and what waits, and is not a look. */
    live: field.flag(),
    pid: field.pid(),
  }),
  async run(input, session): Promise<Digest> {
    const { since, isSinceLastLook } = await periodStart(session, input);
    const found = await readPlan(session, input, (plan) => plan);
    const [history, unlogged] = await Promise.all([
      readableCodeOf(session, found).then((code) => code?.noteHistory(found.folder, since)),
      input.live ? undefined : getUnloggedCommits.run(input, session),
      forEachInSlices(found.nodes, logSummaryOf),
    ]);
    const digest = await readPlan(session, input, async (plan) => {
      const evidence = await evidenceSince(session.store, plan, since, history);
      const finished = finishedWork(plan, evidence);
      return {
        project: plan.project.title,
        finished: newestFirst([...finished.values()]),
        perhapsFinished: newestFirst(perhapsFinishedWork(plan, evidence, finished)),
        passedOn: newestFirst(passedOnAcceptances(plan, evidence)),
        decisions: newestFirst(changedNotes(plan, evidence, "requirement")),
        lessons: newestFirst(changedNotes(plan, evidence, "lesson")),
        waiting: input.live ? undefined : shortened(waitingEntries(plan)),
        releases: burnUps(plan, since, finished),
      };
    });
    if (!input.live && !input.since && !session.caller.isUnattended) await recordLook.run(input, session);
    return { since, isSinceLastLook, ...digest, unlogged };
  },
  reply: digestText,
});

function newestFirst(entries: DigestEntry[]): Truncated<DigestEntry> {
  return shortened(entries.sort((a, b) => b.time - a.time));
}

function shortened<T extends { readonly text?: string }>(entries: readonly T[]): Truncated<T> {
  return truncate(entries, MAX_ENTRIES, (entry) => ({
    ...entry,
    text: entry.text && clip(entry.text, MAX_TEXT_CHARS),
  }));
}
