import type { Inherited } from "../../domain/inheritance";
import { excerptOf } from "./excerpt";

/** What an override does to a requirement at one place, if anything. */
function replacedText({ replacedBy, exceptions }: Inherited): string | undefined {
  if (replacedBy) return `Replaced here by ${replacedBy.title}`;
  return (
    exceptions.map(({ title, note }) => `Replaced for ${note.files.join(", ")} by ${title}.`).join(" ") || undefined
  );
}

/** The start of its text, after what replaces it for some files. A rule that is wholly replaced shows only that. */
export function ruleText(inherited: Inherited): string {
  return [replacedText(inherited), !inherited.replacedBy && excerptOf(inherited.requirement)].filter(Boolean).join(" ");
}
