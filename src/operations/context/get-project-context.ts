import { findScope } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { contextOf } from "./context";
import { contextText } from "./context-text";

export const getProjectContext = defineOperation({
  name: "get_project_context",
  description: "Call this first: what is done, in progress, blocked, decided and next.",
  readOnly: true,
  alwaysLoad: true,
  input: () => ({ focus: field.line("A node to open").optional(), pid: field.pid() }),
  run: (input, session) =>
    readPlan(session, { ...input, node: input.focus }, (plan) =>
      contextOf(session, plan, session.caller, findScope(plan, input.focus)),
    ),
  reply: contextText,
});
