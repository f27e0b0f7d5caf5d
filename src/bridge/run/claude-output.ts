import * as z from "zod";
import { clip } from "../../operations/text-format";

const blockSchema = z.object({
  text: z.string().optional(),
  name: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional(),
  is_error: z.boolean().optional(),
  content: z.unknown().optional(),
});

const eventSchema = z.object({
  type: z.string(),
  message: z
    .object({ content: z.array(blockSchema) })
    .optional()
    .catch(undefined),
  errors: z.array(z.string()).optional().catch(undefined),
});

/** Turns Claude Code's `stream-json`, in pieces, into its words, its tool calls and their errors. */
export function streamRenderer(): (output: string) => string {
  let rest = "";
  return (output) => {
    const lines = (rest + output).split("\n");
    rest = lines.pop() ?? "";
    return lines
      .flatMap(linesOf)
      .map((line) => `${line}\n`)
      .join("");
  };
}

function linesOf(line: string): string[] {
  try {
    const { type, message, errors = [] } = eventSchema.parse(JSON.parse(line));
    return [...(message?.content ?? []).flatMap((block) => blockText(block, type) || []), ...errors];
  } catch {
    // Such as a complaint on standard error.
    return [line];
  }
}

function blockText({ text, name, input = {}, is_error, content }: z.infer<typeof blockSchema>, type: string): string {
  if (is_error) return `  ! ${clip(typeof content === "string" ? content : JSON.stringify(content ?? ""), 400)}`;
  if (name === undefined) return type === "assistant" ? (text ?? "") : "";
  const subject = Object.values(input).find((value) => typeof value === "string") ?? "";
  return clip(`> ${name.replace(/^mcp__\w+?__/, "")} ${subject}`, 200);
}
