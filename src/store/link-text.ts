import { nameOf } from "../domain/paths";
import type { VaultIndex } from "./vault-index";

/** What goes between a link's brackets: the note's name, or its path if the vault has that name twice. */
export function linkText(index: VaultIndex, path: string): string {
  const name = nameOf(path);
  return index.pathsNamed(name).length > 1 && !/[#|^[\]]/.test(path) ? path.slice(0, -3) : name;
}
