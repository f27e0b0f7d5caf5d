import type { Requirement } from "../plan/item";
import type { NoteChanges } from "../properties/tables";
import { listOrNothing } from "../properties/value-types";
import { Refusal } from "../refusal";
import { checkFaultsIn } from "./check-faults";

export interface RuleChecks {
  readonly forbid?: readonly string[];
  readonly read_only?: boolean;
  readonly verify?: readonly string[];
  readonly testable?: boolean;
}

/** What is left out stays as it is. An empty list removes the property. */
export function ruleCheckChanges({ forbid, read_only, verify, testable }: RuleChecks): NoteChanges {
  return {
    ...(forbid && { forbid: listOrNothing(forbid) }),
    ...(read_only !== undefined && { read_only: read_only || undefined }),
    ...(verify && { verify: listOrNothing(verify) }),
    ...(testable !== undefined && { testable: testable ? undefined : false }),
  };
}

/** For a requirement whose checks were just set. */
export function requireUsableChecks({ note }: Requirement): void {
  const [fault] = checkFaultsIn(note);
  if (fault) throw new Refusal("bad-input", `${fault.message}. ${fault.fix}.`);
}

export interface ProjectCommands {
  readonly verify?: string | readonly string[];
  readonly known_to_fail?: readonly string[];
  readonly prepare?: string;
}

export function projectCommandChanges({ verify, known_to_fail, prepare }: ProjectCommands): NoteChanges {
  return {
    ...(verify && { verify: listOrNothing([verify].flat()) }),
    ...(known_to_fail && { known_to_fail: listOrNothing(known_to_fail) }),
    ...(prepare !== undefined && { prepare: prepare || undefined }),
  };
}
