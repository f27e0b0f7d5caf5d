import * as z from "zod";
import type { Origin } from "../session";

/** Claude Code gives an MCP tool every field as a string: empty for a missing one, and JSON for any other type. */
function fromJson(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}

/** An agent sends many other fields, and may send these in other forms. What isn't understood is left out. */
function buildSchema() {
  const lenient = <T extends z.ZodType>(type: T) => type.optional().catch(undefined);
  const json = <T extends z.ZodType>(type: T) => lenient(z.preprocess(fromJson, type));
  const text = lenient(z.string().min(1));
  const anyText = lenient(z.string());
  const replacement = { old_string: anyText, new_string: anyText, replace_all: json(z.boolean()) };
  const toolInput = z.object({
    file_path: text,
    content: anyText,
    ...replacement,
    edits: lenient(z.array(z.object(replacement))),
    notebook_path: text,
    new_source: anyText,
    edit_mode: text,
  });
  return z.object({
    hook_event_name: text,
    session_id: text,
    agent_id: text,
    cwd: text,
    source: text,
    seconds_since_last_response: json(z.number()),
    prompt: text,
    tool_name: text,
    tool_use_id: text,
    tool_input: json(toolInput),
    duration_ms: json(z.number()),
    stop_hook_active: json(z.boolean()),
    last_assistant_message: text,
  });
}

let schema: ReturnType<typeof buildSchema> | undefined;

/** What a hook is sent, under Claude Code's own names. */
export type HookEvent = z.output<ReturnType<typeof buildSchema>>;
export type ToolInput = NonNullable<HookEvent["tool_input"]>;

/** Throws if the input is not an object. */
export function parseHookEvent(input: unknown): HookEvent {
  return (schema ??= buildSchema()).parse(input);
}

export function hookOrigin({ session_id, agent_id, cwd }: HookEvent): Origin {
  return { conversation: session_id?.slice(0, 200), subagent: agent_id?.slice(0, 200), folder: cwd };
}
