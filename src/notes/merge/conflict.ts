import type { WeakeningReport } from "../../domain/checks/weakenings";

/** What a merge could not decide. It went on with what is `kept`, and a person is asked. */
export type Conflict =
  | { readonly kind: "text"; readonly kept: string; readonly other: string }
  /** An empty value is a missing property. */
  | { readonly kind: "property"; readonly key: string; readonly kept: string; readonly other: string }
  /** The note was deleted on one side and changed on the other. */
  | { readonly kind: "deleted" }
  /** The note was deleted on one side, and on the other the notes named in `by` need it. */
  | { readonly kind: "needed"; readonly by: readonly string[] }
  /** The other version of a file that can't be merged is at `path`. */
  | { readonly kind: "copy"; readonly path: string }
  /** With its link to `dropped`, the notes in `loop` would lead back to themselves. */
  | { readonly kind: "loop"; readonly key: string; readonly dropped: string; readonly loop: readonly string[] }
  /** One side rejected a proposal. The other accepted it, which made the change that is reported. */
  | ({ readonly kind: "proposal" } & WeakeningReport)
  /** The two sides' changes together weaken a check, which neither did alone. */
  | { readonly kind: "check"; readonly weakening: string; readonly isKeptActive: boolean };

export interface Merged {
  readonly text: string;
  readonly conflicts: readonly Conflict[];
}
