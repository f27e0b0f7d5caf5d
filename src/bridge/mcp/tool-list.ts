import type { Tool, ToolAnnotations } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { TOOLS } from "../../operations/catalog";
import { schemaOf } from "../../operations/input";
import type { Operation } from "../../operations/operation";

export function toolsFor(readOnly: boolean): readonly Operation[] {
  return TOOLS.filter((tool) => !readOnly || tool.readOnly || tool.writesWith);
}

export function describeTool(tool: Operation): Tool {
  // Only what tells a model something: the list is paid for on every turn.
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

/** Without these, a client must assume that a tool destroys, and reaches beyond the vault and the code's repository. */
function annotationsOf({ readOnly, destructive = false }: Operation): ToolAnnotations {
  return { ...(readOnly ? { readOnlyHint: true } : { destructiveHint: destructive }), openWorldHint: false };
}
