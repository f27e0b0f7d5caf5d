import { openingText } from "../context/opening-text";
import { paragraphs } from "../text-format";
import { inheritFromParent, markSaid, markStart, saidSoFar } from "./context-log";
import type { HookHandler } from "./hook-call";
import { openingTaskText } from "./opening-task";
import { quoteDecisions } from "./standing-decisions";

const OPENING_KEY = "opening";

/** A new context gets the opening text. One that is resumed or forked has it already, and gets only what is new. */
export const onSessionStart: HookHandler = async ({ event, session, projects, program }) => {
  const { source = "startup", seconds_since_last_response: idleSeconds } = event;
  if (!(await markStart(session, source, program))) return undefined;
  if (source === "fork" && idleSeconds !== undefined)
    await inheritFromParent(session, Date.now() - idleSeconds * 1_000);
  // After a start or a resume the bridge is a new process, so a task in hand shows as interrupted instead.
  const isContinued = source !== "startup" && source !== "resume";

  if ((await saidSoFar(session)).has(OPENING_KEY)) {
    const tasks = await Promise.all(projects.map(({ plan }) => openingTaskText(session, plan, isContinued)));
    return {
      action: "add",
      text: paragraphs(
        await quoteDecisions(session, projects, { isOfferedOnce: true }),
        ...tasks.filter(Boolean).slice(0, 3),
      ),
    };
  }
  const text = await openingText(session, isContinued);
  await markSaid(session, [OPENING_KEY]);
  return { action: "add", text };
};
