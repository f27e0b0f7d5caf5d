import { setBounded } from "../domain/bounded-collections";
import type { Fault } from "../domain/note";
import { REQUIREMENT_PROPERTIES, PROJECT_PROPERTIES, type NoteKey } from "../domain/properties/tables";
import { booleanWords } from "../domain/spellings";
import { lineAt } from "./properties/frontmatter";
import type { Properties } from "./properties/property";
import { isTypoOf } from "./typos";

interface CheckProperty {
  /** Its name in a note that has been read. */
  readonly name: keyof typeof REQUIREMENT_PROPERTIES | keyof typeof PROJECT_PROPERTIES;
  readonly key: NoteKey;
  /** As `propertyKey` gives them, the right one first. A typo of any counts too. */
  readonly forms: readonly string[];
  /** Whether a value could be meant for it. Any other is taken for a person's own. */
  readonly fits: (value: string) => boolean;
}

const LINK_NUMBER_OR_DATE = /^(?:\[\[.*\]\]|\w+:\/\/\S*|[\d\s.:/T-]*)$/;
const isCode = (value: string): boolean => !LINK_NUMBER_OR_DATE.test(value) && booleanWords.read(value) === undefined;
const isPath = (value: string): boolean => isCode(value) && /[*/]|\.[a-z]+$/i.test(value);
const isTrue = (value: string): boolean => booleanWords.read(value) === "true";

const CHECK_PROPERTIES: readonly CheckProperty[] = [
  { name: "forbid", key: "forbid", forms: ["forbid", "forbids", "forbidden"], fits: isCode },
  { name: "readOnly", key: "read_only", forms: ["readonly"], fits: isTrue },
  { name: "verify", key: "verify", forms: ["verify"], fits: isCode },
  { name: "prepare", key: "prepare", forms: ["prepare"], fits: isCode },
  { name: "files", key: "files", forms: ["files"], fits: isPath },
];

/** Words that are one slip away, and mean something else. */
const OTHER_WORDS = ["prepared", "preparer", "verity", "filed", "fixes", "tiles", "miles", "readily"];
/** As in `verify_command` and `forbid_patterns`. */
const ENDING = /(?:command|cmd|pattern|regex|glob)s?$/;

const MAX_CACHED_KEYS = 1_000;
const meanings = new Map<string, CheckProperty | null>();

/** Cached, since every key of every note is asked about. */
function meaningOf(key: string): CheckProperty | null {
  const known = meanings.get(key);
  if (known !== undefined) return known;
  const stem = key.replace(ENDING, "").replace(/ies$/, "y");
  const isNearMiss = ({ forms }: CheckProperty): boolean =>
    key !== forms[0] && forms.some((form) => isTypoOf(key, form) || isTypoOf(stem, form));
  const meaning = (!OTHER_WORDS.includes(key) && CHECK_PROPERTIES.find(isNearMiss)) || null;
  setBounded(meanings, key, meaning, MAX_CACHED_KEYS);
  return meaning;
}

/**
 * A fault for each key that nearly names a check, which would otherwise be lost in silence. `values` is what was read
 * from the note, and so tells which checks its type can have.
 */
export function misspeltCheckFaults(text: string, properties: Properties, values: object): Fault[] {
  const faults: Fault[] = [];
  properties.forEach(({ value, start, colonEnd }, key) => {
    const meant = meaningOf(key);
    if (!meant || !(meant.name in values) || ![value ?? []].flat().some(meant.fits)) return;
    const fix = properties.has(meant.forms[0]!) ? `Move its value to ${meant.key}` : `Write "${meant.key}:"`;
    faults.push({
      property: meant.key,
      line: lineAt(text, start),
      message: `"${text.slice(start, colonEnd - 1).trim()}" is not understood, so it has no effect`,
      fix: `${fix}, or if it is a property of your own, give it a name less like that`,
    });
  });
  return faults;
}
