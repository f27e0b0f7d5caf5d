import type { ImportedPlan, SourceFile } from "../imported-plan";
import type { Translator } from "./languages/translator";

/** A kind of plan that can be imported. */
export interface Format {
  /** As the report calls it. */
  readonly name: string;
  /** Starts the `source` property of the notes made from it. */
  readonly id: string;
  /** The plan in these files, or nothing if they are not of this format. */
  readonly read: (
    files: readonly SourceFile[],
    translator?: Translator,
  ) => ImportedPlan | undefined | Promise<ImportedPlan | undefined>;
}
