import { expect, test } from "vitest";
import { describeTool } from "../../src/bridge/mcp/tool-list";
import { TOOLS } from "../../src/operations/catalog";

const INTRODUCTION = `# Tools

The MCP server \`architect\` offers these, and \`vault-architect call TOOL JSON\` runs any of them from a shell. This page is made from the code by \`npm run docs\`.

- Name a note by its id, title or link. Failing those, the whole id that a title begins with will do, such as \`T002\` or \`FR-001\`. An ambiguous name is answered with the candidates.
- \`pid\` is the project's id or title, needed only when several fit. \`page\` reads on in a long reply. The tables leave both out.
- A refused call has changed nothing, and says how to fix it.
- \`mcp --read-only\` offers only the tools that are marked as reading. Without it, \`get_project_context\` and \`get_next_task\` first fetch a plan that [syncs automatically](teams.md#syncing-automatically).`;

const asText = (text = "") => text.replace(/[\\|*<[]/g, "\\$&");

function describe(tool) {
  const { properties, required = [] } = describeTool(tool).inputSchema;
  const rows = Object.entries(properties)
    .filter(([name]) => name !== "pid" && name !== "page")
    .map(([name, { type, enum: words, description }]) => {
      const kind = words?.map((word) => `\`${word}\``).join(", ") ?? (type === "array" ? "list" : type);
      return `| \`${name}\`${required.includes(name) ? " (required)" : ""} | ${kind} | ${asText(description)} |`;
    });
  const reads = tool.readOnly ? " Only reads." : tool.writesWith ? ` Only reads, without \`${tool.writesWith}\`.` : "";
  const table = rows.length > 0 ? ["| Argument | Type | Notes |\n|---|---|---|", ...rows].join("\n") : [];
  return [`## ${tool.name}`, asText(tool.description) + reads, table].flat().join("\n\n");
}

test("docs/tools.md describes the tools as they are; `npm run docs` refreshes it", async () => {
  const contents = TOOLS.map(({ name }) => `[${name}](#${name})`).join(" · ");
  await expect(`${[INTRODUCTION, contents, ...TOOLS.map(describe)].join("\n\n")}\n`).toMatchFileSnapshot(
    "../../docs/tools.md",
  );
});
