import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { FILE_TIME_LAG_MS } from "../../../src/domain/file-time";
import { cli, connect } from "../../support/bridge";

let calls = 0;

/** What a hook's JSON tells the agent. */
export function textOf(output: string): string {
  const { hookSpecificOutput: answer } = JSON.parse(output || "{}");
  return answer?.permissionDecisionReason ?? answer?.additionalContext ?? "";
}

/** One run of the `hook` command. */
export function hookCommand(cwd: string, event: object, args: string[] = []) {
  const input = JSON.stringify({ session_id: "one", cwd, ...event });
  return textOf(cli(undefined, ["hook", ...args], { cwd, input }).stdout);
}

/** Long enough for file times to tell what came before from what comes after. */
export const pause = () => setTimeout(FILE_TIME_LAG_MS + 10);

/** A server, and an agent that sends it hooks as Claude Code does: every field as a string. */
export async function hookedAgent(cwd: string) {
  const server = await connect(undefined, { cwd });
  const agentAt = (origin: { cwd: string; session_id: string; agent_id?: string }) => {
    const hook = async (hook_event_name: string, fields = {}) => {
      const entries = Object.entries({ hook_event_name, agent_id: "", ...origin, ...fields });
      const strings = entries.map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]);
      return textOf(await server.call("hook", Object.fromEntries(strings)));
    };
    const before = (tool_name: string, path: string, input = {}) => {
      const tool_input = { file_path: join(origin.cwd, path), ...input };
      return hook("PreToolUse", { tool_name, tool_input, tool_use_id: `call-${++calls}` });
    };
    return {
      hook,
      before,
      read: (path: string) => before("Read", path),
      edit: (path: string, old_string: string, new_string: string) => before("Edit", path, { old_string, new_string }),
      async call(name: string, input = {}) {
        const id = `call-${++calls}`;
        await hook("PreToolUse", { tool_name: `mcp__architect__${name}`, tool_use_id: id });
        const _meta = { "claudecode/toolUseId": id };
        const { content } = await server.client.callTool({ name, arguments: input, _meta });
        return (content as { text: string }[])[0].text;
      },
      /** A shell command with this effect. */
      async command(effect: () => unknown) {
        const fields = { tool_name: "Bash", tool_use_id: `call-${++calls}` };
        await pause();
        await hook("PreToolUse", fields);
        await effect();
        await hook("PostToolUse", fields);
        await pause();
      },
    };
  };
  return {
    server,
    ...agentAt({ cwd, session_id: "one" }),
    subagent: (agent_id: string, folder = cwd) => agentAt({ cwd: folder, session_id: "one", agent_id }),
  };
}
