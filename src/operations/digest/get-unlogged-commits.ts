import { messageForPerson, Refusal } from "../../domain/refusal";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { commitsWithNoTask } from "../reconcile/checks/unlogged-commits";
import { compare } from "../reconcile/comparison";
import { DAY_MS } from "../reconcile/finding";
import { readableCodeOf } from "../session";
import { clip, truncate } from "../text-format";
import { shortHash } from "../work/logged-work";
import type { UnloggedCommits } from "./digest";
import { commitsText } from "./digest-text";
import { MAX_ENTRIES, periodStart } from "./period";

/** The one part of the digest that reads the code's whole history, so that a view can ask for it less often. */
export const getUnloggedCommits = defineOperation({
  name: "get_unlogged_commits",
  description: "The commits that no task accounts for, since a time or since the person last looked.",
  readOnly: true,
  input: () => ({ since: field.line().optional(), pid: field.pid() }),
  async run(input, session): Promise<UnloggedCommits> {
    const { since } = await periodStart(session, input);
    const unread = (reason: string): UnloggedCommits => ({ commits: { total: 0, first: [] }, unread: reason });
    const code = await readPlan(session, input, (plan) => readableCodeOf(session, plan));
    if (!code) return unread("Git can't be run on this device.");
    const snapshot = await code.snapshot().catch((error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
    if (snapshot instanceof Refusal) return unread(messageForPerson(snapshot));
    if (!snapshot) return unread("Git finds no repository for this project's code.");
    const commits = snapshot.history.some(({ time }) => time > since)
      ? await readPlan(session, input, async (plan) =>
          commitsWithNoTask(await compare(plan, snapshot, (Date.now() - since) / DAY_MS), since),
        )
      : [];
    return {
      commits: truncate(commits, MAX_ENTRIES, ({ hash, subject, time }) => ({
        hash: shortHash(hash),
        subject: clip(subject, 200),
        time,
      })),
    };
  },
  reply: (unlogged) => commitsText(unlogged) || "Every commit has a task.",
});
