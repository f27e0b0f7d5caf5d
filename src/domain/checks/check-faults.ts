import type { Fault, RequirementNote } from "../note";
import { patternProblem } from "./patterns";

/** What keeps a requirement's checks from working. */
export function checkFaultsIn({ forbid, readOnly, files }: RequirementNote): Fault[] {
  const faults = forbid.flatMap((pattern): Fault | [] => {
    const problem = patternProblem(pattern);
    if (!problem) return [];
    const message = `The pattern ${JSON.stringify(pattern.slice(0, 80))} ${problem}`;
    return { property: "forbid", message, fix: "Correct it" };
  });
  if (readOnly && files.length === 0)
    faults.push({ property: "read_only", message: "It is read_only, but names no files", fix: "List them in files" });
  return faults;
}
