import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { canvasesIn } from "./find-canvas";

export const listCanvases = defineOperation({
  name: "list_canvases",
  description: "The paths of the vault's canvases.",
  readOnly: true,
  input: () => ({ pid: field.pid() }),
  run: (input, session) => readPlan(session, input, (plan) => ({ paths: canvasesIn(session.store.index, plan) })),
  reply: ({ paths }) => paths.join("\n") || "There is no canvas in the vault.",
});
