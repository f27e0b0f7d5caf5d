import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  ErrorCode,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { runTool } from "../../operations/run-tool";
import { getProjectContext } from "../../operations/context/get-project-context";
import { getNode } from "../../operations/hierarchy/get-node";
import type { Session } from "../../operations/session";

const mimeType = "text/markdown";
const ADDRESS = /^architect:\/\/(?:([^/]+)\/)?(?:context|node\/([^/]+))$/;

/** The context and the briefs, for clients that let a person attach them to a message. */
export function serveResources(server: Server, session: Session): void {
  server.setRequestHandler(ListResourcesRequestSchema, () =>
    session.store.read(({ plans }) => ({
      resources: plans.map(({ project }) => ({
        uri: `architect://${encodeURIComponent(project.id)}/context`,
        name: `${project.title}: context`,
        mimeType,
      })),
    })),
  );
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: [
      { uriTemplate: "architect://{pid}/context", name: "Project context", mimeType },
      { uriTemplate: "architect://{pid}/node/{node}", name: "A node's brief", mimeType },
    ],
  }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }) => {
    const match = ADDRESS.exec(uri);
    if (!match)
      throw new McpError(ErrorCode.InvalidParams, "Use architect://PID/context or architect://PID/node/NODE.");
    const [pid, node] = match.slice(1).map((part) => part && decodeURIComponent(part));
    const { text, isError } = await runTool(node ? getNode : getProjectContext, { pid, node }, session);
    if (isError) throw new McpError(ErrorCode.InvalidParams, text);
    return { contents: [{ uri, mimeType, text }] };
  });
}
