import { quoted } from "../../domain/checks/check";
import { field } from "../input";
import { defineOperation } from "../operation";
import { readPlan } from "../plans";
import { readableCodeOf } from "../session";
import { lines } from "../text-format";
import { commandsOf } from "./all-commands";
import { trustHint } from "./report-text";

/** What the notes can't say about a plan's checks. A part is missing where this device can't tell. */
export interface Enforcement {
  /** The ids of the requirements that a test names. */
  readonly tested?: readonly string[];
  readonly untrusted?: readonly string[];
  readonly trustCommand?: string;
}

export const getEnforcement = defineOperation({
  name: "get_enforcement",
  description: "Which requirements a test names, and which commands are not trusted here.",
  readOnly: true,
  input: () => ({ pid: field.pid() }),
  async run(input, session): Promise<Enforcement> {
    const plan = await readPlan(session, input, (each) => each);
    const code = await readableCodeOf(session, plan);
    const tested = await code?.mentionedInTests(plan.requirements.map(({ id }) => id));
    const runner = code?.commands;
    return {
      tested: tested && [...tested],
      untrusted: runner && commandsOf(plan).flatMap(([command]) => (runner.isTrusted(command) ? [] : command)),
      trustCommand: runner?.trustCommand,
    };
  },
  reply: ({ tested, untrusted = [], trustCommand }) =>
    lines(
      tested ? `Named in a test: ${tested.join(", ") || "none"}.` : "Git can't search the tests here.",
      untrusted.length > 0 && `Not trusted: ${untrusted.map(quoted).join(", ")}.${trustHint(trustCommand)}`,
    ),
});
