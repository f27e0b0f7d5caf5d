import type { App, Editor } from "obsidian";
import { labelOf } from "../../domain/plan/item";
import type { Host } from "../../views/host";
import { pickItem } from "../commands/pickers";
import { BLOCK_LANGUAGE } from "./code-block";

/** Inserts a block that names the node by title and id, since Obsidian doesn't update links inside code blocks. */
export function insertBlock(app: App, host: Host, editor: Editor): void {
  const items = host.index.plans.flatMap((plan) => [plan.project, ...plan.nodes]);
  pickItem(app, "Embed the subtree of", items, (item) =>
    editor.replaceSelection(`\n\`\`\`${BLOCK_LANGUAGE}\nnode: ${labelOf(item)}\n\`\`\`\n`),
  );
}
