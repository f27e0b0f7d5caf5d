import type { Claims } from "../../domain/claims";
import { claimedTasks, type ClaimedTask } from "../../domain/claims";
import { digest } from "../../domain/ids";
import type { Plan } from "../../domain/plan/plan";
import type { Session } from "../session";
import { clip } from "../text-format";
import { ownTasks } from "./claimed-tasks";

// What an agent last said while it held a task. It is kept beside the claims, and never in a note.

const MAX_MESSAGE_CHARS = 600;

function folderFor({ store }: Session, plan: Plan): string {
  return `${store.machine.folder}/last-messages/${digest(plan.project.id)}`;
}

/** Resuming a task keeps its message. Starting it again doesn't. */
const fileNameFor = ({ node, claim }: ClaimedTask): string => digest(`${node.id} ${claim.starts}`);

export async function readLastMessage(session: Session, plan: Plan, task: ClaimedTask): Promise<string | undefined> {
  const file = await session.store.storage.read(`${folderFor(session, plan)}/${fileNameFor(task)}`);
  // With two sets of hooks installed, both may have added it.
  return file && clip(file.text.split("\n", 1)[0]!, MAX_MESSAGE_CHARS);
}

/** Also deletes the messages of the tasks that nobody holds any more. */
export async function keepLastMessage(session: Session, plan: Plan, claims: Claims, message = ""): Promise<void> {
  const { storage } = session.store;
  const folder = folderFor(session, plan);
  const replaced = message.trim() ? ownTasks(plan, claims, session.caller).map(fileNameFor) : [];
  const kept = claimedTasks(plan, claims).map(fileNameFor);
  for (const name of await storage.list(folder))
    if (replaced.includes(name) || !kept.includes(name)) await storage.erase(`${folder}/${name}`);
  for (const name of replaced) await storage.append(`${folder}/${name}`, `${shorten(message)}\n`);
}

/** The end of a message often says what is left to do, so the middle is what goes. */
function shorten(message: string): string {
  const line = message.replace(/\s+/g, " ").trim();
  const half = MAX_MESSAGE_CHARS / 2;
  if (line.length <= MAX_MESSAGE_CHARS) return line;
  return `${clip(line, half)} ${line.slice(1 - half).replace(/^[\udc00-\udfff]/, "")}`;
}
