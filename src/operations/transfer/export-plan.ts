import type { Plan } from "../../domain/plan/plan";
import { problemsOf } from "../../domain/problems";
import { toCsv } from "../../formats/export/csv";
import { toJson } from "../../formats/export/json";
import { toMermaid } from "../../formats/export/mermaid";
import { toOutline } from "../../formats/export/outline";
import type { Words } from "../../domain/spellings";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";

const WRITERS = {
  markdown: { extension: "md", write: toOutline },
  csv: { extension: "csv", write: toCsv },
  json: { extension: "json", write: toJson },
  mermaid: { extension: "mmd", write: toMermaid },
} satisfies Record<string, { extension: string; write: (plan: Plan) => string | Promise<string> }>;

const FORMATS = Object.keys(WRITERS) as (keyof typeof WRITERS)[];

/** A format is also known by its file extension. */
export const exportFormats: Words<keyof typeof WRITERS> = {
  all: FORMATS,
  read: (typed) => FORMATS.find((format) => [format, WRITERS[format].extension].includes(typed.toLowerCase())),
};

export const exportPlan = defineOperation({
  name: "export_plan",
  description: "The whole plan as one text, by default a markdown outline.",
  input: () => ({ format: field.word(exportFormats).optional(), pid: field.pid() }),
  readOnly: true,
  pagesItself: true,
  run: ({ format = "markdown", pid }, session) =>
    readPlan(session, { pid }, async (plan) => ({
      project: plan.project.title,
      extension: WRITERS[format].extension,
      text: await WRITERS[format].write(plan),
      problems: problemsOf(plan).length,
    })),
  reply: ({ text }) => text,
});
