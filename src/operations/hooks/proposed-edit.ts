import type { ToolInput } from "./hook-event";

// What one of an agent's editing tools would do to a file. Line ends are always "\n" here, as those tools see them.

export interface ProposedEdit {
  readonly before: string;
  readonly after: string;
}

const withPlainLineEnds = (text = ""): string => text.replaceAll("\r\n", "\n");

export function proposedEdit(input: ToolInput, fileText: string | undefined): ProposedEdit {
  const before = withPlainLineEnds(fileText);
  if (input.notebook_path !== undefined)
    return { before: cellsIn(before), after: input.edit_mode === "delete" ? "" : withPlainLineEnds(input.new_source) };
  if (input.content !== undefined) return { before, after: withPlainLineEnds(input.content) };

  const replacements = (input.edits ?? [input]).map((edit) => ({
    old: withPlainLineEnds(edit.old_string),
    text: withPlainLineEnds(edit.new_string),
    isEverywhere: edit.replace_all,
  }));
  let after = before;
  for (const { old, text, isEverywhere } of replacements) {
    // The tool also finds text that differs slightly, as in its quotes. Then the replacements alone are compared.
    if (!after.includes(old)) {
      const joined = (part: "old" | "text"): string => replacements.map((each) => each[part]).join("\n");
      return { before: joined("old"), after: joined("text") };
    }
    after = isEverywhere && old ? after.replaceAll(old, () => text) : after.replace(old, () => text);
  }
  return { before, after };
}

/** The source of all of a notebook's cells. */
function cellsIn(notebook: string): string {
  try {
    const { cells } = JSON.parse(notebook) as { cells: { source: string | string[] }[] };
    return cells.map(({ source }) => [source].flat().join("")).join("\n");
  } catch {
    return "";
  }
}
