import { readClaims } from "../../store/claims-file";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { fetchFirst } from "../sharing/working-loop";
import { findNext, nextText } from "./next";
import { findUnder, rememberOffer } from "./work-scope";

export const getNextTask = defineOperation({
  name: "get_next_task",
  description: "The task to do next and why, or what all work waits on. Claims nothing.",
  readOnly: true,
  alwaysLoad: true,
  input: () => ({
    under: field.line().optional(),
    agent: field.line().optional(),
    pid: field.pid(),
  }),
  async run(input, session) {
    await fetchFirst(session);
    return readPlan(session, { ...input, node: input.under }, async (plan) => {
      const claims = await readClaims(session.store, plan);
      const next = findNext(session, plan, claims, session.caller, findUnder(plan, input.under));
      rememberOffer(session, next);
      return next;
    });
  },
  reply: nextText,
});
