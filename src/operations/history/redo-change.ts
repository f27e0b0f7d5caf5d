import { field } from "../input";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { latestOwnUndo } from "./own-changes";
import { revertChange } from "./revert-change";

export const redoChange = defineOperation({
  name: "redo_change",
  destructive: true,
  description: "Take back your latest undo.",
  input: () => ({ pid: field.pid() }),
  run: (input, session) =>
    changePlan(session, input, async (change) =>
      revertChange(session.store, change, await latestOwnUndo(session.store, change)),
    ),
  reply: ({ id, summary }) => `Undid ${id}: ${summary}`,
});
