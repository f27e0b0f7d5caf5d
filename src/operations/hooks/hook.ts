import { setBounded } from "../../domain/bounded-collections";
import { checkedRulesOf } from "../../domain/checks/checked-rules";
import { rulesForFile } from "../../domain/file-requirements";
import type { Plan } from "../../domain/plan/plan";
import { messageOf } from "../../domain/refusal";
import { readClaims } from "../../store/claims-file";
import { missingPlanNotice } from "../context/missing-plan";
import { plansOfCode } from "../plans";
import type { ToolReply } from "../run-tool";
import type { Session } from "../session";
import { forOrigin } from "../session";
import { lines } from "../text-format";
import { inBackground } from "./background";
import { ownTasks } from "./claimed-tasks";
import type { HookAnswer, HookHandler, HookProject } from "./hook-call";
import { hookOrigin, parseHookEvent } from "./hook-event";
import { onPrompt } from "./on-prompt";
import { onSessionStart } from "./on-session-start";
import { onStop } from "./on-stop";
import { onSubagentStart } from "./on-subagent-start";
import { afterTool, beforeTool, kindOfTool } from "./on-tool";
import { markNotesShown } from "./plan-notes";

/** Not listed, since only an agent's hooks call it. */
export const HOOK_TOOL = "hook";

const MAX_ANNOUNCED_CALLS = 1_000;

const HANDLERS = new Map<string | undefined, HookHandler>([
  ["SessionStart", onSessionStart],
  ["UserPromptSubmit", onPrompt],
  ["PreToolUse", beforeTool],
  ["PostToolUse", afterTool],
  ["PostToolUseFailure", afterTool],
  ["SubagentStart", onSubagentStart],
  ["Stop", onStop],
  ["SubagentStop", onStop],
]);

/** Answers one of an agent's hooks with JSON, or most often with nothing. It never throws, so the agent goes on. */
export async function answerHook(input: unknown, connection: Session, program: string): Promise<string> {
  try {
    const event = parseHookEvent(input);
    const { hook_event_name: name, tool_use_id: callId, tool_name: tool } = event;
    if (name === "PreToolUse" && callId && (tool?.startsWith("mcp__") ?? true))
      setBounded(connection.announcedCalls, callId, hookOrigin(event), MAX_ANNOUNCED_CALLS);
    const handle = HANDLERS.get(name);
    if (!handle || (tool !== undefined && !kindOfTool(tool))) return "";

    const session = forOrigin(connection, hookOrigin(event));
    const projects = await projectsFor(session, connection);
    const answer =
      projects.length > 0
        ? await handle({ event, session, projects, program })
        : name === "SessionStart" && ({ action: "add", text: (await missingPlanNotice(session)) ?? "" } as const);
    if (!answer || !answer.text) return "";
    await markNotesShown(session, answer.text);
    return JSON.stringify(outputFor(answer, name));
  } catch (error) {
    console.error(`Vault Architect's hook failed: ${messageOf(error)}`);
    return "";
  }
}

/** The session for a call of one of our tools: that of the agent whose hook announced it, if one did. */
export function sessionForCall(connection: Session, callId: unknown): Session {
  const origin = typeof callId === "string" && connection.announcedCalls.get(callId);
  return origin ? forOrigin(connection, origin) : connection;
}

/** Hooks don't repeat what a reply has shown, or what the agent itself has just written. Never throws. */
export async function afterOwnTool(session: Session, input: object, reply: ToolReply): Promise<void> {
  if (session.caller.conversation === undefined || reply.isError) return;
  const written = Object.values(input).filter((value) => typeof value === "string");
  await markNotesShown(session, lines(reply.text, ...written)).catch(() => undefined);
  // If the call changed the plan, its index of files is built again now, and not in the next hook.
  inBackground(session, () => session.store.index.plans.map((plan) => [rulesForFile(plan, ""), checkedRulesOf(plan)]));
}

async function projectsFor(session: Session, connection: Session): Promise<HookProject[]> {
  const { store, caller } = session;
  const mainAgent = { ...connection.caller, conversation: caller.conversation };
  const projectOf = async (plan: Plan): Promise<HookProject> => {
    const claims = await readClaims(store, plan);
    const own = ownTasks(plan, claims, caller);
    const tasks = own.length === 0 && caller.subagent ? ownTasks(plan, claims, mainAgent) : own;
    return { plan, claims, tasks, inHand: tasks.map(({ node }) => node) };
  };
  return store.read((index) => Promise.all(plansOfCode(session, index).map(projectOf)));
}

function outputFor({ action, text }: HookAnswer, hookEventName: string | undefined): object {
  const output =
    action === "deny" ? { permissionDecision: "deny", permissionDecisionReason: text } : { additionalContext: text };
  return { hookSpecificOutput: { hookEventName, ...output } };
}
