import { readClaims } from "../../store/claims-file";
import { field } from "../input";
import { findScope } from "../naming";
import { defineOperation } from "../operation";
import { callerOf, readPlan } from "../plans";
import { findNext, nextText } from "./next";
import { rememberScope } from "./scopes";

export const getNextTask = defineOperation({
  name: "get_next_task",
  description: "The task to do next and why, or what all work waits on. Claims nothing.",
  readOnly: true,
  alwaysLoad: true,
  input: () => ({
    under: field.line("Stay in this subtree").optional(),
    agent: field.line("Your name, if you are one of several subagents").optional(),
    pid: field.pid(),
  }),
  run: (input, session) =>
    readPlan(session, { ...input, node: input.under }, async (plan) => {
      const claims = await readClaims(session.store, plan);
      const next = findNext(session, plan, claims, callerOf(session, input), findScope(plan, input.under));
      if (next.task) rememberScope(session.store, next.task.id, next.under?.id);
      return next;
    }),
  reply: nextText,
});
