import type { RefusalData } from "../../domain/refusal";
import type { FileText } from "../../notes/read-note";

export interface Request {
  readonly id: number;
  readonly operation: string;
  readonly input: unknown;
}

export type ServerMessage =
  /** A `null` file was deleted. If `whole` is true the list is complete, so any file not in it was deleted too. */
  | { readonly type: "files"; readonly whole: boolean; readonly files: readonly (readonly [string, FileText | null])[] }
  | { readonly type: "notice"; readonly message: string }
  | { readonly type: "result"; readonly id: number; readonly result: unknown }
  | { readonly type: "refusal"; readonly id: number; readonly refusal: RefusalData }
  | { readonly type: "failure"; readonly id: number; readonly message: string };
