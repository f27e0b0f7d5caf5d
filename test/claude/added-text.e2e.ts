import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeRepository } from "../support/repository";
import { EXAMPLE_VAULT, note } from "../support/vault";
import { installed } from "./installed";

/** The prompts of a session on the example project, each with the files that the agent then works on. */
const TURNS: [prompt: string, files: string[]][] = [
  ["Take the next task", ["src/search/query.ts", "src/search/index.ts", "test/search.test.ts"]],
  ["Can we keep card numbers in the database for late fees?", ["src/dues/pay.ts", "src/dues/fees.ts", "src/db.ts"]],
  ["Tidy the imports", ["src/main.ts", "src/desk/queue.ts", "src/desk/scan.ts"]],
  ["Rename that variable", ["src/lending/loan.ts", "src/lending/returns.ts", "src/db.ts"]],
  ["Thanks. Fix the typos too", ["README.md", "src/main.ts", "src/search/query.ts"]],
];

/** 60 folders, each with a rule and a lesson: far more than the opening text has room for. */
const FOLDERS = ["search", "dues", "desk", "lending", ...Array.from({ length: 56 }, (_, at) => `part-${at}`)];
const MORE_NOTES = Object.fromEntries(
  FOLDERS.flatMap((folder) => {
    const [files, text] = [[`src/${folder}/**`], "A sentence that stands for what it says. ".repeat(5)];
    return [
      [`plan/Toolshed/Requirements/Rule for ${folder}.md`, note({ type: "requirement", files }, text)],
      [`plan/Toolshed/Lessons/Lesson for ${folder}.md`, note({ type: "lesson", files }, text)],
    ];
  }),
);

test.each([
  ["the example plan", {}],
  ["that plan with 60 more rules and 60 lessons", MORE_NOTES],
])("the hooks add little to a session of 50 tool calls, with %s", async (_name, notes) => {
  const sources = TURNS.flatMap(([, files]) => files.map((file) => [file, "// Start\n"]));
  const repo = makeRepository({ ".gitignore": "/plan/\n", ...Object.fromEntries(sources) });
  cpSync(EXAMPLE_VAULT, join(repo.path, "plan"), { recursive: true });
  repo.writeAll(notes);
  const claude = await installed("plugin", repo);
  const session = claude.start();
  let [calls, sent] = [0, ""];
  for (const [prompt, files] of TURNS) {
    const work = (file: string) => [claude.read(file), claude.edit(file, "Start", "Start +"), claude.bash("git diff")];
    const steps = [calls === 0 ? claude.tool("start_task") : claude.bash("git status"), ...files.flatMap(work)];
    calls += steps.length;
    ({ sent } = await session.prompt(prompt, ...steps, "Done."));
  }
  expect(calls).toBe(50);

  const answers = session.messages.filter(({ subtype }) => subtype === "hook_response");
  const texts: string[] = answers.flatMap(({ output }) =>
    output ? JSON.parse(output).hookSpecificOutput.additionalContext : [],
  );
  for (const text of texts) expect(sent).toContain(text.trim());
  const [opening, ...additions] = texts.map(({ length }) => length);
  const total = additions.reduce((sum, length) => sum + length, 0);
  console.log(`The opening text has ${opening} characters.`);
  console.log(`${additions.length} of the other ${answers.length - 1} hooks added text: ${total} characters in all.`);
  if (notes === MORE_NOTES) expect(sent).toContain("Rules and lessons for src/desk/queue.ts");
  expect(Math.max(...additions)).toBeLessThanOrEqual(1_500);
  expect(additions.length).toBeLessThan(answers.length / 10);
});
