import { digest } from "../domain/ids";
import type { RequirementNote } from "../domain/note";
import { targetsIn, withoutLinkTargets } from "./links";
import { withoutComments } from "./prose";

/** In a link that has lost its target: `[[#heading|alias]]` or `[alias]()`. */
const ALIAS = /(\[\[[^[\]|]*\||\[)([^[\]|]+)(?=\]\]|\]\(\))/g;

const collapseSpaces = (text: string): string => text.replace(/\s+/g, " ").trim().normalize();

/** Both digests are stored in the notes of the work that a requirement binds, so neither may ever change. */
export function wordingOf(title: string, body: string): Pick<RequirementNote, "wording" | "visible"> {
  const read = (): ReturnType<RequirementNote["visible"]> => {
    const text = withoutComments(body);
    // A link's target counts apart from the text, since a rename changes it.
    const rule = withoutLinkTargets(text);
    const links = rule === text ? [] : targetsIn(text).filter((target) => !target.includes("://"));
    const digestOf = (shown: string): string => digest(`${collapseSpaces(title)}\n${collapseSpaces(shown)}`);
    return {
      digest: digestOf(rule),
      links,
      digestWith: (aliases) =>
        digestOf(rule.replace(ALIAS, (_all, lead: string, alias: string) => lead + (aliases.get(alias) ?? alias))),
    };
  };
  let visible: ReturnType<typeof read> | undefined;
  let wording: string | undefined;
  return {
    wording: () => (wording ??= digest(collapseSpaces(withoutLinkTargets(body)) || title.normalize())),
    visible: () => (visible ??= read()),
  };
}
