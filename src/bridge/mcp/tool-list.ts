import type { Tool, ToolAnnotations } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { TOOLS } from "../../operations/catalog";
import { schemaOf } from "../../operations/input";
import type { Operation } from "../../operations/operation";

export function toolsFor(readOnly: boolean): readonly Operation[] {
  return TOOLS.filter((tool) => !readOnly || tool.readOnly || tool.writesWith);
}

export function describeTool(tool: Operation): Tool {
  // The list takes up a model's context on every turn, so what it doesn't need is left out.
  const { properties, required } = z.toJSONSchema(schemaOf(tool), {
    override: ({ jsonSchema }) => delete jsonSchema.minimum,
  });
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: { type: "object", properties: properties as Record<string, object>, required },
    annotations: annotationsOf(tool),
    ...(tool.alwaysLoad && { _meta: { "anthropic/alwaysLoad": true } }),
  };
}

/** Without these hints, a client must assume that a tool is destructive and uses the network. */
function annotationsOf({ readOnly, destructive = false }: Operation): ToolAnnotations {
  return { ...(readOnly ? { readOnlyHint: true } : { destructiveHint: destructive }), openWorldHint: false };
}
