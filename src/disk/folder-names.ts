import { readdirSync } from "node:fs";
import { codeOf } from "./error-code";

/** The names in a folder. Empty if it doesn't exist. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return [];
    throw error;
  }
}
