import * as z from "zod";
import { digest } from "../../domain/ids";
import type { Store } from "../../store/store";

const RUNS_FOLDER = "runs";
export const RECORD_FILE = "run.json";

const namedSchema = () => z.object({ id: z.string(), title: z.string() });

const agentSchema = () =>
  z.object({
    /** A task's title, or a workflow's role or research topic. */
    name: z.string(),
    task: namedSchema().optional(),
    /** Only while `working` is an agent's process running. */
    step: z.enum(["preparing", "working", "merging"]),
    attempt: z.number(),
    /** When this step began. All times are in milliseconds. */
    since: z.number(),
    /** The end of what it has printed. */
    output: z.string(),
    /** The absolute path of all of it. */
    logFile: z.string().optional(),
  });

const recordSchema = () =>
  z.object({
    /** The ids of its project, and of its workflow if it runs one. */
    project: z.string(),
    workflow: z.string().optional(),
    process: z.string(),
    startedAt: z.number(),
    agents: z.array(agentSchema()),
    /** The latest lines of its progress, as the terminal shows them. */
    progress: z.array(z.string()),
    /** Why it starts no agent for now, and when it tries again. */
    pause: z.object({ reason: z.string() }).optional(),
    /** Missing while it runs, and if it was killed. `summary` is its closing message. */
    end: z
      .object({ at: z.number(), summary: z.string(), hasFailed: z.boolean(), mergeCommand: z.string().optional() })
      .optional(),
  });

export type RunAgent = z.infer<ReturnType<typeof agentSchema>>;
/** What the latest run of a project or a workflow says about itself, on this machine. */
export type RunRecord = z.infer<ReturnType<typeof recordSchema>>;

let schema: ReturnType<typeof recordSchema> | undefined;

/** Where the runs of a project or a workflow keep their files, below this machine's folder. A typed id may be any text. */
export function runFolder(id: string): string {
  return `${RUNS_FOLDER}/${/^[\w-]{1,60}$/.test(id) ? id : digest(id)}`;
}

/** The file by which anyone asks that process to stop. */
export function stopFile(process: string): string {
  return `stop.${digest(process)}`;
}

/** Undefined if it is missing or damaged. */
export async function readRunRecord({ storage, machine }: Store, folder: string): Promise<RunRecord | undefined> {
  const file = await storage.read(`${machine.folder}/${folder}/${RECORD_FILE}`);
  try {
    return file && (schema ??= recordSchema()).parse(JSON.parse(file.text));
  } catch {
    return undefined;
  }
}
