import { backlogOf } from "../../domain/backlog";
import { claimOn, claimantOf } from "../../domain/claims";
import { readClaims } from "../../store/claims-file";
import { field } from "../input";
import { named } from "../find-notes";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { untruncated, bullets, label } from "../text-format";

export const getClaims = defineOperation({
  name: "get_claims",
  description: "Who is on which task now, and whether their process still runs.",
  readOnly: true,
  input: () => ({ pid: field.pid() }),
  run: (input, session) =>
    readPlan(session, input, async (plan) => {
      const claims = await readClaims(session.store, plan);
      return backlogOf(plan).underWay.map((node) => ({
        ...named(node),
        holder: claimantOf(node, claims),
        claim: claimOn(node, claims),
      }));
    }),
  reply: (work) => bullets(untruncated(work), (each) => `${label(each)}: ${each.holder}`) || "Nothing is in progress.",
});
