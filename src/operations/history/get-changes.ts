import { ANY_NOTE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { find } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { bullets, lines, untruncated } from "../text-format";
import { readPastTime } from "./read-time";
import { changeLine, recentChanges } from "./recent-changes";

export const getChanges = defineOperation({
  name: "get_changes",
  description: "Recent changes on this machine, except hand edits.",
  readOnly: true,
  input: () => ({
    node: field.line().optional(),
    since: field.line("A change id or a time").optional(),
    limit: field.count(),
    page: field.page(),
    pid: field.pid(),
  }),
  run: ({ since, limit = 30, ...input }, session) =>
    readPlan(session, input, async (plan) => {
      const id = input.node && find(plan, ANY_NOTE, input.node).id;
      const isChangeId = since?.startsWith("c-");
      const time = since && !isChangeId ? await readPastTime(since) : -Infinity;
      if (time === undefined) {
        throw new Refusal(
          "bad-input",
          '"since" is the id of a change, or a time such as "yesterday", "2 hours ago" or "2027-03-01 14:00".',
        );
      }
      let isNewer = true;
      const changes = await recentChanges(session.store.journal, plan, limit + 1, (entry) => {
        isNewer &&= entry.id !== since && Date.parse(entry.time) >= time;
        return isNewer && (!id || entry.notes.some((note) => note.id === id));
      });
      if (isChangeId && isNewer && changes.length <= limit) {
        throw new Refusal("not-found", `No change ${since} is recorded any more.`, {
          fix: "Pass a time as since, or leave it out.",
        });
      }
      return { changes: changes.slice(0, limit), hasOlder: changes.length > limit, askedBy: session.caller.name };
    }),
  reply: ({ changes, hasOlder }) =>
    lines(bullets(untruncated(changes), changeLine), hasOlder && "There are older ones: raise limit.") ||
    "No changes are recorded.",
});
