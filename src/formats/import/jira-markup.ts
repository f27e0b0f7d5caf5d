import { fenced } from "../note-text";

const CODE = /\{(code|noformat)(?::(\w*)[^}\n]{0,200})?\}\n?((?:(?!\{\1)[^])*?)\n?\{\1\}/;

/** The parts of Jira's wiki markup that markdown would show wrongly: `# step` is a list there, not a heading. */
export function fromJiraMarkup(text: string): string {
  // Each block gives three parts after the prose before it: its tag, language and code.
  const parts = text.split(CODE);
  const converted = parts.map((part, at) =>
    at % 4 === 0 ? prose(part).trim() : at % 4 === 3 ? fenced(part, parts[at - 1] ?? "") : "",
  );
  return converted.filter(Boolean).join("\n\n");
}

function prose(text: string): string {
  if (text.includes("```")) return text;
  return text
    .replace(/^# .*(?:\n#+ .*)+/gm, (list) =>
      list.replace(/^#(#*) /gm, (_, deeper: string) => `${"   ".repeat(deeper.length)}1. `),
    )
    .replace(/^h([1-6])\. /gm, (_, rank: string) => `${"#".repeat(Number(rank))} `)
    .replace(/\{\{([^{}`\n]+)\}\}/g, "`$1`")
    .replace(/\[([^[\]|\n]+)\|(https?:[^[\]|\s]+)(?:\|smart-link)?\]/g, "[$1]($2)");
}
