import { backlogOf } from "../../../../src/domain/backlog";
import { REQUIREMENT } from "../../../../src/domain/plan/item";
import { problemsOf } from "../../../../src/domain/problems";
import { importPlan } from "../../../../src/operations/transfer/import-plan";
import { sessionOver } from "../../../support/memory-session";
import { MemoryStorage } from "../../../support/memory-storage";

/** Imports files into a project in memory, and shows what it then holds. */
export async function imported(files: Record<string, string>, session = sessionOver(new MemoryStorage())) {
  const { store, call } = session;
  const input = { files: Object.entries(files).map(([path, text]) => ({ path, text })), pid: "Library" };
  const report = await importPlan.run(input, { store, caller: { role: "shell", name: "owner" } });
  const shown = await store.read(({ plans: [plan] }) => {
    const titles = (items) => items.map(({ title }) => title).join(", ");
    const lines = (node, depth = 0) => [
      `${"  ".repeat(depth)}${node.title}: ${node.status}`,
      ...node.children.flatMap((child) => lines(child, depth + 1)),
    ];
    const requirements = [...plan!.items()].filter(REQUIREMENT.has);
    return {
      tree: plan!.nodes
        .filter((node) => !node.parent)
        .sort((a, b) => a.note.order! - b.note.order!)
        .flatMap((node) => lines(node)),
      ready: backlogOf(plan!).ready.map(({ title }) => title),
      rules: requirements
        .map(({ title, note, targets }) => `${note.kind} ${note.status} ${title} @ ${titles(targets)}`)
        .sort(),
      texts: Object.fromEntries([...plan!.items()].map(({ title, note }) => [title, note.text])),
      problems: problemsOf(plan!),
    };
  });
  const remarks = report.remarks.flatMap(({ what, items }) => items.map((item) => `${what} | ${item}`));
  return { ...shown, report, remarks, call, again: (more: Record<string, string>) => imported(more, session) };
}
