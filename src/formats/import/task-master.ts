import { LIMITS } from "../../domain/limits";
import { messageOf, Refusal } from "../../domain/refusal";
import { emptyImportedPlan, importedNode, uniqueKeys, type ImportedPlan } from "../imported-plan";
import { criteriaSection, listOf, otherFieldsSection, paragraphs, section, textOf } from "../note-text";
import type { Format } from "./format";
import { fieldsOf, isRecord, type JsonRecord } from "./json-records";
import { mapPriority, mapStatus, tagsFrom } from "./map-values";

/** Task Master keeps a separate list of tasks under each tag. */
interface Tag {
  readonly name: string;
  readonly tasks: unknown[];
  readonly metadata: JsonRecord;
}

export const taskMaster: Format = {
  name: "a Task Master plan",
  id: "task-master",
  read([file, ...others]) {
    if (!file || others.length > 0 || !(/\.json$/i.test(file.path) || /^\s*\{/.test(file.text))) return undefined;
    const tags = tagsIn(parse(file.text, file.path));
    if (tags.length === 0) return undefined;
    const plan: ImportedPlan = { ...emptyImportedPlan(), doneEndsChildren: true };
    const used = tags.filter(({ tasks }) => tasks.length > 0);
    for (const tag of tags) {
      if (tag.tasks.length === 0) plan.warnings.push({ what: "Skipped a tag with no tasks", item: tag.name });
      else addTag(plan, tag, used.length > 1);
    }
    plan.title = used.map(({ metadata }) => projectIn(metadata)).find(Boolean);
    return plan;
  },
};

function projectIn({ projectName, project }: JsonRecord): string {
  return textOf(projectName ?? (isRecord(project) ? project.name : project));
}

function parse(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal("bad-input", `${path} is not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}`);
  }
}

/** The legacy file is a single list, which Task Master itself moves to the tag `master`. Agents write the others. */
function tagsIn(json: unknown): Tag[] {
  const isTaskList = Array.isArray(json) && json.some((task) => isRecord(task) && "id" in task && "title" in task);
  const file = isTaskList ? { tasks: json } : json;
  if (!isRecord(file)) return [];
  const unique = uniqueKeys();
  const lists = [...Object.entries(file), ...Object.entries(isRecord(file.tags) ? file.tags : {})];
  return [...lists, ["master", file] as const].flatMap(([name, list]) => {
    if (!isRecord(list)) return [];
    const { take } = fieldsOf(list);
    const [tasks, metadata] = [take("tasks"), take("metadata") ?? take("meta")];
    if (!Array.isArray(tasks) || (list === file && tasks.length === 0 && lists.length > 1)) return [];
    return [{ name: unique(name), tasks, metadata: { ...list, ...(isRecord(metadata) && metadata) } }];
  });
}

function addTag(plan: ImportedPlan, tag: Tag, isGrouped: boolean): void {
  const unique = uniqueKeys();
  const addTasks = (tasks: unknown[], parentKey: string | undefined, parentId: string, depth: number): void => {
    if (depth > LIMITS.depth)
      throw new Refusal("over-limit", `Subtasks are nested more than ${LIMITS.depth} levels deep.`);
    const idOf = (id: string) => (parentId && !id.startsWith(`${parentId}.`) ? `${parentId}.${id}` : id);
    const siblings = new Set(tasks.filter(isRecord).map((task) => textOf(fieldsOf(task).take("id"))));
    tasks.forEach((task, index) => {
      const { take, rest } = fieldsOf(isRecord(task) ? task : { title: task });
      const ownId = textOf(take("id")) || String(index + 1);
      const id = idOf(ownId);
      const key = unique(`${tag.name}/${id}`);
      const title = textOf(take("title")) || textOf(take("name")) || textOf(take("description"));
      const item = `${id} ${title}`;
      if (key !== `${tag.name}/${id}`) plan.warnings.push({ what: "Shares its id with an earlier item", item });
      const status = mapStatus(textOf(take("status")), item, plan);
      const dependsOn = listOf(take("dependencies")).map((other) => {
        const isSibling = siblings.has(other) && other !== ownId;
        if (parentId && !isSibling && !other.includes(".")) {
          plan.warnings.push({ what: "Depends on a number that no sibling has, read as a task's", item });
        }
        return `${tag.name}/${isSibling ? idOf(other) : other}`;
      });
      const subtasks = take("subtasks");
      for (const name of ["parentTaskId", "parentId"]) take(name);
      plan.nodes.push(
        importedNode({
          key,
          title,
          parent: parentKey,
          status,
          dependsOn,
          priority: mapPriority(textOf(take("priority")), item, plan),
          tags: tagsFrom([...listOf(take("tags")), ...listOf(take("labels"))]),
          assignee: textOf(take("assignee")) || undefined,
          body: paragraphs(
            textOf(take("description")) === title ? "" : textOf(take("description")),
            section("Details", textOf(take("details"))),
            section("Test strategy", textOf(take("testStrategy"))),
            criteriaSection(listOf(take("acceptanceCriteria")).join("\n"), status === "done"),
            otherFieldsSection([...rest(), ["subtasks", Array.isArray(subtasks) ? "" : subtasks]]),
          ),
        }),
      );
      if (Array.isArray(subtasks)) addTasks(subtasks, key, id, depth + 1);
    });
  };
  const body = textOf(tag.metadata.description);
  if (isGrouped) plan.nodes.push(importedNode({ key: tag.name, title: tag.name, body, isGroup: true }));
  else if (!/^Tasks for \S+ context$/.test(body)) plan.description = body;
  addTasks(tag.tasks, isGrouped ? tag.name : undefined, "", 1);
}
