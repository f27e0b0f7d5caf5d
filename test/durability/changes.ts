import { link, note, shop } from "../support/vault";

/** A small vault in which most changes touch several notes. */
export const VAULT = {
  ...shop({
    Checkout: { type: "epic", release: link("MVP") },
    Cart: { type: "story", parent: link("Checkout"), body: "Holds items.\n" },
    Totals: { type: "task", parent: link("Cart") },
    Payment: { type: "story", parent: link("Checkout"), depends_on: [link("Cart")], body: "After [[Cart]].\n" },
    Receipts: { type: "story", parent: link("Checkout"), status: "done" },
    Search: { type: "epic", status: "in-progress" },
    Filters: { type: "story", parent: link("Search") },
  }),
  "Shop/Releases/MVP.md": note({ type: "release", order: 1 }),
  "Shop/Releases/Later.md": note({ type: "release", order: 2 }),
  "Shop/Requirements/Whole cents.md": note({ type: "requirement", applies_to: link("Cart") }, "Money is integers.\n"),
  "Shop/Docs/Design.md": note({ type: "doc", attached_to: link("Cart") }, "One table.\n"),
  "Daily/Monday.md": "Thought about [[Cart|the cart]].\n",
  "Board.canvas": '{"nodes":[{"type":"file","file":"Shop/Nodes/Cart.md"}]}',
};

type Call = [name: string, input: object];

/** Every kind of change, by name. The last call is the change; those before it prepare it. */
export const CHANGES: Record<string, Call[]> = {
  "a new project": [["create_project", { title: "Blog" }]],
  "new nodes": [["build_hierarchy", { outline: "- Coupons\n  - Codes\n  - Expiry", parent: "Checkout" }]],
  "a start": [["start_task", { node: "Totals" }]],
  "a log entry": [["log_progress", { node: "Totals", text: "Half way." }]],
  "a block": [["block_task", { node: "Totals", reason: "Which tax?" }]],
  "a pause": [
    ["start_task", { node: "Totals" }],
    ["pause_task", { node: "Totals" }],
  ],
  "a completion": [
    ["start_task", { node: "Totals" }],
    ["complete_task", { node: "Totals", summary: "Sums." }],
  ],
  "a bulk update": [["bulk_update_nodes", { nodes: ["Totals", "Payment", "Filters"], priority: "P1" }]],
  "a rename": [["update_node", { node: "Cart", title: "Basket" }]],
  "a move": [["move_node", { node: "Receipts", parent: "Search" }]],
  "a dependency": [["set_dependencies", { node: "Filters", add: ["Payment"] }]],
  "a deletion": [["delete_node", { node: "Cart", subtree: true }]],
  "a new release": [["plan_release", { title: "Beta", nodes: ["Search", "Payment"] }]],
  "a shipment": [["plan_release", { title: "MVP", ship: true }]],
  "a requirement": [["add_requirement", { kind: "CON", title: "No floats", text: "Ever.", applies_to: ["Cart"] }]],
  "a document's new title": [["update_doc", { doc: "Design", title: "Schema", append: "And an index." }]],
  "a repair": [["validate_project", { fix: true }]],
  "an undone rename": [
    ["update_node", { node: "Cart", title: "Basket" }],
    ["undo_change", {}],
  ],
  "an undone deletion": [
    ["delete_node", { node: "Cart", subtree: true }],
    ["undo_change", {}],
  ],
};

/** Files with their random ids and times blanked, so that two runs of one change compare equal. */
export function blanked(files: Record<string, string>) {
  const blank = (text: string) => text.replace(/\b[a-z]-\w{8}\b|\d{4}-\d\d-\d\d( \d\d:\d\d)?/g, "_");
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, blank(text)]));
}
