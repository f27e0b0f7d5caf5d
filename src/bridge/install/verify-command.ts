import { quoted } from "../../domain/checks/check";
import { commandFailuresText, trustHint } from "../../operations/checks/report-text";
import { runChecks } from "../../operations/checks/run-checks";
import { readPlan } from "../../operations/plans";
import { updateProject } from "../../operations/project/update-project";
import { runTool } from "../../operations/run-tool";
import type { Session } from "../../operations/session";
import { lines } from "../../operations/text-format";
import { trust } from "../../repository/config/trusted-commands";

/** Makes `command` the project's `verify`, trusts it if a person asked, and says whether it passes now. */
export async function setVerifyCommand(session: Session, pid: string, command: string): Promise<string> {
  const former = await readPlan(session, { pid }, ({ project }) => project.note.verify);
  const { text } = await runTool(updateProject, { pid, verify: [command] }, session);
  const plan = await readPlan(session, { pid }, (each) => each);
  if (plan.project.note.verify.join("\n") !== command) return text;

  const { root, commands } = session.workspace!.codeOf(plan);
  if (commands && session.caller.role !== "agent") trust(root, command);
  const replaced = former.filter((each) => each !== command).map(quoted);
  const set = `Every task now has to pass ${quoted(command)}${replaced.length > 0 ? `, in place of ${replaced.join(", ")}` : ""}.`;
  if (!commands?.isTrusted(command))
    return `${set} It runs only once a person has trusted it.${trustHint(commands?.trustCommand)}`;

  const report = await runChecks(session, { plan, changes: { files: [], addedLines: () => Promise.resolve([]) } });
  const own = report.commands.filter((each) => each.command === command);
  if (own[0]?.status === "passed") return `${set} It is trusted, and passes now.`;
  return lines(
    `${set} It is trusted, but fails now.`,
    commandFailuresText({ ...report, commands: own }),
    own[0]?.status === "failed" &&
      `Until it passes, no agent can finish a task. To have it only warn, list it under known_to_fail in ${plan.project.path}.`,
  );
}
