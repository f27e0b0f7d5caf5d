import { pathsOf } from "../../store/edit";
import { STATE_FOLDER } from "../../store/storage";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { paragraphs, verbatim } from "../text-format";
import { findChange, unknownChangeRefusal } from "./recent-changes";

/** One file's part in a change. Without `from` it was created, and without `to` deleted. */
export interface FileChange {
  readonly from?: string;
  readonly to?: string;
  /** The text from the first changed line to the last. */
  readonly before: string;
  readonly after: string;
}

export const getChange = defineOperation({
  name: "get_change",
  description: "What a change did to each note: the lines before and after.",
  readOnly: true,
  input: () => ({ change: field.line(), page: field.page(), pid: field.pid() }),
  run: (input, session) =>
    readPlan(session, input, async (plan) => {
      const found = await findChange(session.store.journal, plan, input.change);
      if (!found) throw unknownChangeRefusal(input.change);
      const files = found.entry.edits
        ?.filter((edit) => !pathsOf([edit])[0]?.startsWith(STATE_FOLDER))
        .map(({ from, to, removed, inserted }): FileChange => ({
          from: from?.path,
          to: to?.path,
          before: removed,
          after: inserted,
        }));
      return { files };
    }),
  reply: ({ files }) =>
    files
      ? paragraphs(
          ...files.flatMap(({ from, to, before, after }) => [
            from && `Before, in ${from}:\n${verbatim(before)}`,
            to && `After, in ${to}:\n${verbatim(after)}`,
          ]),
        )
      : "It was too large to keep.",
});
