import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../../package.json";
import type { Refusal } from "../../domain/refusal";
import { HOOK_TOOL } from "../../operations/hooks/hook";
import { describeTool, toolsFor } from "./tool-list";

/** Answers each tool with why there is no vault. If the server exited, its client would only say that it failed. */
export async function serveRefusal({ message }: Refusal, readOnly: boolean): Promise<void> {
  const server = new Server({ name: "architect", version }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: toolsFor(readOnly).map(describeTool) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    params.name === HOOK_TOOL
      ? { content: [{ type: "text", text: "" }] }
      : { content: [{ type: "text", text: `${message} Then restart this server.` }], isError: true },
  );
  await server.connect(new StdioServerTransport());
}
