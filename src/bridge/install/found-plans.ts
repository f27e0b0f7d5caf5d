import { dirname } from "node:path";
import { Refusal } from "../../domain/refusal";
import { readSources } from "../../formats/import/read-sources";
import { AS_GIVEN } from "../../formats/import/specs/find-specs";
import { notesOf } from "../../formats/imported-plan";
import { plansIn } from "../cli/source-files";

/** A line for `init` about the plans that `import` would find in the code, if there are any. */
export async function foundPlansLine(code: string): Promise<string | undefined> {
  try {
    const files = plansIn(code, dirname(code), true);
    const sources = files.length > 0 ? await readSources(files, AS_GIVEN) : [];
    const names = new Set(
      sources.filter(({ importedPlan }) => notesOf(importedPlan).length > 0).map(({ format }) => format.name),
    );
    if (names.size === 0) return undefined;
    return `- Found ${new Intl.ListFormat("en").format(names)} here. To see what would come in, run: vault-architect import . --dry-run`;
  } catch (error) {
    if (error instanceof Refusal) return `- Found a plan here that can't be imported as it is: ${error.message}`;
    throw error;
  }
}
