import { Refusal } from "../../domain/refusal";

/** Whether a file in a plan's folder is read. The others are passed on empty, so that the report names them. */
export function isSourceTextFile(path: string): boolean {
  return /\.(?:md|ya?ml)$/i.test(path);
}

export function sourceText(path: string, bytes: ArrayBuffer | Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(
      "bad-input",
      `${path} is not UTF-8 text. Save it as UTF-8 (in Excel, "CSV UTF-8") and import it again.`,
    );
  }
}
