import { isCloudPlaceholder, isMisnamedNote } from "../domain/paths";
import type { Problem } from "../domain/problems";
import { lineAt, readFrontmatter } from "./properties/frontmatter";
import { mayBeProject } from "./read-note";
import { isTypoOf } from "./typos";

export const KEEP_DOWNLOADED = "Download it, and set its folder to stay downloaded";

/** Spares parsing the properties of every note in a vault. */
const MAY_HAVE_VERSION = /\n\w{7,11} *: *1\s*$/m;

/** For a file that is no project's note, but was plainly meant as one. */
export function lostProjectProblem(path: string, text: string): Problem | undefined {
  const problem = (cause: string, fix: string, line = 1): Problem => {
    return { path, line, message: `${cause}, so any project in it is left out`, fix };
  };
  if (isCloudPlaceholder(path)) {
    const isNamedAfterFolder = /(?:^|\/)([^/]+)\/\.\1\.md\.icloud$/.test(path);
    return isNamedAfterFolder ? problem("The note is in iCloud and not on this device", KEEP_DOWNLOADED) : undefined;
  }
  if (isMisnamedNote(path))
    return mayBeProject(text) ? problem("Its name starts with a dot or doesn't end in .md", "Rename it") : undefined;
  if (!text.slice(0, 4).includes("---") || !MAY_HAVE_VERSION.test(text.slice(0, 2_000))) return undefined;
  for (const [key, { value, start }] of readFrontmatter(text)?.properties ?? []) {
    if (value === "1" && key !== "architect" && isTypoOf(key, "architect"))
      return problem(`"${key}" is not understood`, 'Write "architect: 1"', lineAt(text, start));
  }
  return undefined;
}
