import type { Digest } from "../digest/digest";
import { getDigest } from "../digest/get-digest";
import { findScope } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { sharingStatusOf } from "../sharing/get-sharing";
import { fetchFirst } from "../sharing/working-loop";
import { contextOf, type Context } from "./context";
import { contextText } from "./context-text";

export const getProjectContext = defineOperation({
  name: "get_project_context",
  description: "Call this first: what is done, in progress, blocked, decided and next.",
  readOnly: true,
  alwaysLoad: true,
  input: () => ({
    focus: field.line("A node to open").optional(),
    digest: field.line('Since: a time, or "last"').optional(),
    pid: field.pid(),
  }),
  async run({ digest, ...input }, session): Promise<Context | Digest> {
    await fetchFirst(session);
    // The tool list has no room for a tool of the digest's own.
    return digest
      ? getDigest.run({ since: digest === "last" ? undefined : digest, pid: input.pid }, session)
      : readPlan(session, { ...input, node: input.focus }, async (plan) => ({
          ...(await contextOf(session, plan, session.caller, findScope(plan, input.focus))),
          sharing: await sharingStatusOf(session, plan),
        }));
  },
  reply: (result, reserved) => ("isSinceLastLook" in result ? getDigest.reply(result) : contextText(result, reserved)),
});
