import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../support/vault";
import { Part, scriptedApi, type Step } from "./scripted-api";

/** Set by `npm run test:claude`. */
const CLAUDE = process.env.CLAUDE_BINARY!;
const STREAMS = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
const BUILT_IN_TOOLS = ["Bash", "Read", "Edit", "Write", "NotebookEdit", "Agent", "EnterWorktree"];

/** A line of Claude Code's output. */
export interface Message {
  type: string;
  subtype?: string;
  session_id: string;
  outcome?: string;
  output?: string;
  hook_event?: string;
  permission_denials?: { tool_name: string }[];
}

/** Of a user who has an empty home folder, and a made-up key for a scripted model. */
export function claudeEnvironment(url: string) {
  return {
    PATH: process.env.PATH,
    HOME: scratchFolder(),
    TMPDIR: scratchFolder(),
    // Its process would still be writing to the home folder when the tests remove that.
    ARCHITECT_SAFETY_COPY: "off",
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "made-up",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
  };
}

/** The real Claude Code for one such user. */
export async function claudeCode(cwd: string) {
  const { url, script } = await scriptedApi();
  const env = claudeEnvironment(url);

  function start({
    folder = cwd,
    args = [] as string[],
    allowed = ["mcp__architect", "mcp__plugin_vault-architect_architect"],
  } = {}) {
    const permissions = ["--permission-mode", "default", "--allowedTools", [...BUILT_IN_TOOLS, ...allowed].join()];
    // In a process group of its own, so that it can be killed together with its servers.
    const child = spawn(CLAUDE, ["-p", ...STREAMS, "--include-hook-events", ...permissions, ...args], {
      cwd: folder,
      env,
      detached: true,
      stdio: ["pipe", "pipe", "inherit"],
    });
    const closed = once(child, "close");
    const messages: Message[] = [];
    let endTurn = () => {};
    createInterface(child.stdout).on("line", (line) => {
      messages.push(JSON.parse(line));
      if (messages.at(-1)!.type === "result") endTurn();
    });
    const kill = async () => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, "SIGKILL");
      await closed;
    };
    onTestFinished(kill);

    return {
      messages,
      id: () => messages.at(-1)!.session_id,
      /** Sends a prompt, and waits for the end of the turn, in which the model takes these steps. */
      async prompt(content: string, ...steps: Step[]) {
        const part = (script.main = new Part(steps));
        child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
        await Promise.race([new Promise<void>((resolve) => (endTurn = resolve)), closed]);
        return part;
      },
      kill,
      async quit() {
        child.stdin.end();
        await closed;
      },
    };
  }

  return {
    start,
    run: (...args: string[]) => execFileSync(CLAUDE, args, { cwd, env, encoding: "utf8" }),
    /** The call that starts a subagent, and the part that it then plays. */
    subagent(steps: Step[], options = {}) {
      const [part, word] = [new Part(steps), `assignment-${script.subagents.size}`];
      script.subagents.set(word, part);
      const input = { description: "Some work", prompt: `Do ${word}.`, run_in_background: false, ...options };
      return { part, call: { name: "Agent", input } };
    },
  };
}
