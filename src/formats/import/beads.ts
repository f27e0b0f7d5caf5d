import { Refusal } from "../../domain/refusal";
import { emptyImportedPlan, importedNode, type ImportedNode, type ImportedPlan } from "../imported-plan";
import { criteriaSection, listOf, otherFieldsSection, paragraphs, section, textOf } from "../note-text";
import type { Format } from "./format";
import { fieldsOf, isRecord, jsonIn, type JsonRecord } from "./json-records";
import { mapPriority, mapStatus, tagsFrom } from "./map-values";

const BLOCKING = ["blocks", "blocked-by", "conditional-blocks", "waits-for"];
const NOT_WORK = ["message", "gate", "agent", "role", "rig", "event", "merge-request"];

export const beads: Format = {
  name: "Beads issues",
  id: "beads",
  read([file, ...others]) {
    if (!file || others.length > 0) return undefined;
    const lines = linesOf(file.text);
    if (!/\.(?:jsonl|ndjson)$/i.test(file.path) && !recordIn(lines[0]!)?.issue_type) return undefined;
    const conflict = lines.findIndex((line) => line.startsWith("<<<<<<<"));
    if (conflict >= 0)
      throw new Refusal("bad-input", `${file.path} has a git conflict at line ${conflict + 1}. Resolve it first.`);

    const plan = emptyImportedPlan();
    const issues = new Map<string, JsonRecord>();
    lines.forEach((line, index) => {
      if (!line.trim()) return;
      const issue = recordIn(line);
      const id = issue && textOf(fieldsOf(issue).take("id"));
      if (issue?._type === "memory") addMemory(issue, plan);
      else if (!id)
        plan.warnings.push({ what: "Skipped a line that is not an issue in valid JSON", item: `line ${index + 1}` });
      else {
        if (issues.has(id)) plan.warnings.push({ what: "Listed twice; the later line was read", item: id });
        issues.set(id, issue);
      }
    });
    for (const [id, issue] of [...issues].sort(byCreation)) {
      if (issue.status === "tombstone") plan.warnings.push({ what: "Skipped a deleted issue", item: id });
      else plan.nodes.push(readIssue(id, issue, issues, plan));
    }
    return plan;
  },
};

/** `bd list --json` prints the same records as one list. */
function linesOf(text: string): string[] {
  const list = /^\s*\[/.test(text) ? jsonIn(text) : undefined;
  return Array.isArray(list) && list.length > 0 ? list.map((issue) => JSON.stringify(issue)) : text.split("\n");
}

function recordIn(line: string): JsonRecord | undefined {
  const value = jsonIn(line);
  return isRecord(value) ? value : undefined;
}

function addMemory(memory: JsonRecord, { docs, warnings }: ImportedPlan): void {
  const title = textOf(memory.key ?? memory.id);
  const body = textOf(memory.value ?? memory.text ?? memory.content);
  docs.push({ key: `memory/${title}`, type: "doc", title, body, attachedTo: [] });
  warnings.push({ what: "A memory became a document", item: title });
}

/** The file is sorted by random id, which says nothing about the order of the work. */
function byCreation([, a]: [string, JsonRecord], [, b]: [string, JsonRecord]): number {
  return (Date.parse(textOf(a.created_at)) || 0) - (Date.parse(textOf(b.created_at)) || 0);
}

/** Why `bd ready` leaves out an open issue that nothing blocks. */
function whyNotReady(issue: JsonRecord, type: string): string | undefined {
  const { take } = fieldsOf(issue);
  if (Date.parse(textOf(take("defer_until"))) > Date.now()) return "Is deferred to a later date";
  const flag = ["pinned", "is_template", "ephemeral"].find((name) => take(name) === true);
  if (flag) return `Is marked ${flag}`;
  return NOT_WORK.includes(type) ? `Is a record of type ${type}, and no work` : undefined;
}

function readIssue(key: string, issue: JsonRecord, issues: Map<string, JsonRecord>, plan: ImportedPlan): ImportedNode {
  const { take, rest } = fieldsOf(issue);
  const text = (name: string) => textOf(take(name));
  const records = (name: string) => [take(name)].flat().filter(isRecord);
  const [title, type, typedStatus] = [text("title"), text("issue_type").toLowerCase(), text("status")];
  const item = `${text("id")} ${title}`;
  const stated = /^closed$/i.test(typedStatus) ? "done" : mapStatus(typedStatus, item, plan);
  const heldBack = stated === "todo" ? whyNotReady(issue, type) : undefined;
  if (heldBack) plan.warnings.push({ what: `${heldBack}, so it is a draft`, item });
  const status = heldBack ? "draft" : stated;
  const node = importedNode({
    key,
    title,
    status,
    level: type,
    priority: mapPriority(text("priority"), item, plan),
    tags: tagsFrom([type, ...listOf(take("labels"))]),
    assignee: text("assignee") || undefined,
  });

  const otherLinks: [string, string][] = [];
  for (const link of records("dependencies")) {
    const [kind, target] = [
      textOf(link.type ?? link.dependency_type) || "blocks",
      textOf(link.depends_on_id ?? link.id),
    ];
    if (kind === "parent-child" && !node.parent) node.parent = target;
    else if (BLOCKING.includes(kind)) node.dependsOn.push(target);
    else {
      otherLinks.push([kind, target]);
      plan.warnings.push({ what: `A "${kind}" link is kept as text`, item });
    }
  }
  const dottedParent = /^(.+)\.\d+$/.exec(key)?.[1];
  if (!node.parent && dottedParent && issues.has(dottedParent)) {
    node.parent = dottedParent;
    plan.warnings.push({ what: "Names no parent; took the one in its id", item });
  }

  const comments = records("comments").map((comment) =>
    paragraphs(`${textOf(comment.author)} ${textOf(comment.created_at)}`.trim(), textOf(comment.text)),
  );
  for (const derived of ["_type", "content_hash", "dependency_count", "dependent_count", "comment_count"])
    take(derived);
  node.body = paragraphs(
    text("description"),
    section("Design", text("design")),
    criteriaSection(text("acceptance_criteria"), status === "done"),
    section("Notes", text("notes")),
    section("Comments", paragraphs(...comments)),
    section("Close reason", text("close_reason")),
    otherFieldsSection([...otherLinks, ...rest()]),
  );
  return node;
}
