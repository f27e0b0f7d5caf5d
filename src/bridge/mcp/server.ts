import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema, type CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../../package.json";
import { HOOK_TOOL, afterOwnTool, answerHook, sessionForCall } from "../../operations/hooks/hook";
import { runTool, type ToolReply } from "../../operations/run-tool";
import type { Session } from "../../operations/session";
import { INSTRUCTIONS } from "./instructions";
import { serveResources } from "./resources";
import { describeTool, toolsFor } from "./tool-list";

/** Serves on stdio until the client goes away. */
export async function serveMcp(session: Session, readOnly: boolean): Promise<void> {
  const tools = toolsFor(readOnly);
  const server = new Server(
    { name: "architect", version },
    { capabilities: { tools: {}, resources: {} }, instructions: INSTRUCTIONS },
  );
  const running = new Set<AbortController>();

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(describeTool) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    const { name, arguments: input = {}, _meta } = params;
    if (name === HOOK_TOOL) return resultOf({ text: await answerHook(input, session, __filename), isError: false });
    const tool = tools.find((each) => each.name === name);
    const asksToWrite =
      tool?.writesWith !== undefined && !/^(?:false|undefined|null)$/.test(String(input[tool.writesWith]));
    if (!tool || (readOnly && asksToWrite)) {
      const reason = readOnly ? "This server is read-only." : `There is no tool "${name.slice(0, 80)}".`;
      return resultOf({
        text: `${reason} The tools are: ${tools.map((each) => each.name).join(", ")}.`,
        isError: true,
      });
    }
    const progressToken = _meta?.progressToken;
    const progress: Session["progress"] = (done, total, message) => {
      if (progressToken === undefined) return;
      void extra.sendNotification({
        method: "notifications/progress",
        params: { progressToken, progress: done, total, message },
      });
    };
    const call = new AbortController();
    extra.signal.addEventListener("abort", () => call.abort());
    running.add(call);
    const callerSession = sessionForCall(session, _meta?.["claudecode/toolUseId"]);
    const reply = await runTool(tool, input, { ...callerSession, progress, signal: call.signal });
    running.delete(call);
    await afterOwnTool(callerSession, input, reply);
    return resultOf(reply);
  });
  serveResources(server, session);

  // When the client goes, running changes finish and waiting calls are aborted. The process then exits by itself.
  process.stdin.once("end", () => running.forEach((call) => call.abort()));
  await server.connect(new StdioServerTransport());
}

function resultOf({ text, isError }: ToolReply): CallToolResult {
  return { content: [{ type: "text", text }], ...(isError && { isError }) };
}
