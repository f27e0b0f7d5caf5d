import { readFileSync } from "node:fs";
import { lessonTitle } from "../../../src/domain/lessons";
import { VaultIndex } from "../../../src/store/vault-index";
import { note, shop } from "../../support/vault";

/**
 * Reads a file of model-labelled prompts. Its lines are `Title :: text` for a decision, `lesson: text`, `> prompt` for
 * one that bears on the note above, and `- prompt` for one that bears on none. `\n` is a line break. A note may end in
 * ` ~~ keywords`, which were written without a look at the prompts.
 */
export function readCorpus(path: string, { hasKeywords = false } = {}) {
  const notes: Record<string, string> = {};
  const related: { prompt: string; id: string }[] = [];
  const unrelated: string[] = [];
  let id = "";
  for (const [at, typed] of readFileSync(path, "utf8").split(/\r?\n/).entries()) {
    const [line, keywords] = typed.replaceAll("\\n", "\n").split(" ~~ ");
    if (line.startsWith("> ")) related.push({ prompt: line.slice(2), id });
    else if (line.startsWith("- ")) unrelated.push(line.slice(2));
    else if (/^[^#]/.test(line)) {
      const lesson = /^lesson: (.*)/s.exec(line)?.[1];
      const [title, text] = lesson ? [lessonTitle(lesson), lesson] : line.split(" :: ");
      id = `line-${at + 1}`;
      notes[`Shop/${title.replaceAll("/", " ")}.md`] = note(
        { id, type: lesson ? "lesson" : "requirement", ...(hasKeywords && keywords && { keywords }) },
        text,
      );
    }
  }
  return { notes, related, unrelated };
}

export function indexOf(notes: Record<string, string>) {
  const index = new VaultIndex();
  for (const [path, text] of Object.entries({ ...shop(), ...notes })) index.set(path, { text });
  return index;
}
