import { phrase } from "../../domain/phrase";
import { ANY_NOTE, NODE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { readClaims } from "../../store/claims-file";
import { briefOf } from "../brief/brief";
import { briefText } from "../brief/brief-text";
import { find, matchesFor } from "../find-notes";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { withRunWorkPlaces } from "../run/run-work";

export const getNode = defineOperation({
  name: "get_node",
  description: "A node's brief, without claiming it.",
  readOnly: true,
  input: () => ({ node: field.line(), page: field.page(), pid: field.pid() }),
  async run(input, session) {
    const brief = await readPlan(session, input, async (plan) => {
      const [other] = matchesFor(plan, NODE, input.node).length === 0 ? matchesFor(plan, ANY_NOTE, input.node) : [];
      if (other)
        throw new Refusal("bad-input", phrase`${other} is a ${other.note.type}.`, {
          fix: `Read it with get_doc(doc: "${other.ref}").`,
        });
      return briefOf(session, plan, find(plan, NODE, input.node), await readClaims(session.store, plan));
    });
    return withRunWorkPlaces(session, input, brief);
  },
  reply: briefText,
});
