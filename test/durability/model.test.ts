import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "../support/test-size";
import { sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { link, note, shop } from "../support/vault";

/** The plan by the documented rules alone. It shares no code with the product. */
interface Task {
  title: string;
  parent?: Task;
  /** Unknown for a former parent, which keeps whatever status was last stored for it. */
  status?: string;
  priority?: string;
  needs: Set<Task>;
  lines: string[];
}

class Model {
  tasks: Task[] = [];

  childrenOf = (task: Task) => this.tasks.filter(({ parent }) => parent === task);
  subtreeOf = (task: Task): Task[] => [task, ...this.childrenOf(task).flatMap(this.subtreeOf)];
  priorityOf = (task?: Task): string => (task ? (task.priority ?? this.priorityOf(task.parent)) : "P2");

  statusOf = (task: Task): string | undefined => {
    const below = this.childrenOf(task).map(this.statusOf);
    if (task.status === "blocked" || task.status === "cancelled") return task.status;
    const counted = below.filter((status) => status !== "cancelled");
    if (counted.length === 0) return task.status;
    if (counted.includes(undefined)) return undefined;
    if (counted.every((status) => status === "done")) return "done";
    return counted.every((status) => status === "todo" || status === "blocked") ? "todo" : "in-progress";
  };

  adopt(task: Task, parent?: Task) {
    task.parent = parent;
    if (parent && parent.status !== "blocked" && parent.status !== "cancelled") parent.status = undefined;
  }

  /** A task waits for its children, and for what it and its ancestors need. */
  hasLoop() {
    const inherited = (task?: Task): Task[] => (task ? [...task.needs, ...inherited(task.parent)] : []);
    let left = this.tasks;
    for (let before = -1; before !== left.length;) {
      before = left.length;
      const waiting = new Set(left);
      left = left.filter((task) => [...this.childrenOf(task), ...inherited(task)].some((each) => waiting.has(each)));
    }
    return left.length > 0;
  }
}

const KINDS = ["add", "add", "add", "status", "priority", "log", "rename", "move", "need", "delete"] as const;
const step = fc.record({
  kind: fc.constantFrom(...KINDS),
  by: fc.constantFrom("first", "second", "hand"),
  a: fc.nat(50),
  b: fc.nat(50),
});

test("two stores and a person with an editor keep to a simple model", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 40, size: "max" }), async (steps) => {
      const storage = new MemoryStorage(shop());
      const sessions = [sessionOver(storage, storage.watcher()), sessionOver(storage)];
      const model = new Model();
      const pathOf = ({ title }: Task) =>
        Object.keys(storage.snapshot()).find((path) => path.endsWith(`/${title}.md`))!;
      const retype = (task: Task, edit: (text: string) => string) =>
        storage.edit(pathOf(task), edit(storage.snapshot()[pathOf(task)]));
      const type = (task: Task, key: string, value: string) =>
        retype(task, (text) =>
          text.replace(new RegExp(`^${key}:.*\n`, "im"), "").replace("\n", `\n${key}: ${value}\n`),
        );

      for (const [at, { kind, by, a, b }] of steps.entries()) {
        const { call, attempt } = sessions[by === "second" ? 1 : 0];
        const task = model.tasks[a % model.tasks.length] as Task | undefined;
        const other = model.tasks[b % (model.tasks.length + 1)] as Task | undefined;
        const title = `Part ${at}`;
        const node = task?.title;
        const expectRefused = async (refused: boolean, name: string, input: object) => {
          const { isError, text } = await attempt(name, input);
          expect(isError, text).toBe(refused);
        };

        if (kind === "add" || !task) {
          const properties = { Type: "Task", ...(other && { Parent: `[[${other.title}]]` }) };
          if (by === "hand") storage.edit(`Shop/Mine/${title}.md`, note(properties));
          else await call("add_node", { title, parent: other?.title, level: "task" });
          model.adopt(model.tasks[model.tasks.push({ title, status: "todo", needs: new Set(), lines: [] }) - 1], other);
        } else if (kind === "status" && model.childrenOf(task).length === 0) {
          task.status = ["todo", "done", "done", "blocked", "cancelled"][b % 5];
          if (by === "hand") type(task, "Status", task.status.toUpperCase());
          else await call("update_node", { node, status: task.status });
        } else if (kind === "priority") {
          task.priority = `P${(b % 3) + 1}`;
          if (by === "hand") type(task, "priority", task.priority.toLowerCase());
          else await call("update_node", { node, priority: task.priority });
        } else if (kind === "log") {
          task.lines.push(`Line ${at}.`);
          if (by === "hand") retype(task, (text) => `${text}\nLine ${at}.`);
          else await call("log_progress", { node, text: `Line ${at}.` });
        } else if (kind === "rename" && by === "hand") {
          const path = pathOf(task);
          await storage.move(path, `Shop/Folder ${at}/${node}.md`);
        } else if (kind === "rename") {
          await call("update_node", { node, title });
          task.title = title;
        } else if (kind === "move") {
          const former = task.parent;
          let refused = other !== undefined && model.subtreeOf(task).includes(other);
          if (!refused) task.parent = other;
          refused ||= model.hasLoop();
          model.adopt(task, refused ? former : other);
          if (by === "hand" && other && !refused) type(task, "parent", link(other.title));
          else await expectRefused(refused, "move_node", { node, parent: other?.title });
        } else if (kind === "need" && other && !task.needs.has(other)) {
          task.needs.add(other);
          const refused = model.hasLoop();
          if (refused) task.needs.delete(other);
          await expectRefused(refused, "set_dependencies", { node, add: [other.title] });
        } else if (kind === "delete") {
          const doomed = model.subtreeOf(task);
          await call("delete_node", { node, subtree: true });
          model.tasks = model.tasks.filter((each) => !doomed.includes(each));
          for (const each of model.tasks) for (const gone of doomed) each.needs.delete(gone);
        }

        const fresh = await sessionOver(storage).indexSnapshot();
        expect(await sessions[b % 2].indexSnapshot()).toEqual(fresh);
        const [{ nodes, problems, texts }] = fresh;
        expect(problems).toEqual([]);
        expect(nodes).toHaveLength(model.tasks.length);
        for (const each of model.tasks) {
          const found = nodes.find(({ title }) => title === each.title)!;
          expect([found.parent, found.priority, found.dependsOn.sort(), found.rollUp.status]).toEqual([
            each.parent && pathOf(each.parent),
            model.priorityOf(each),
            [...each.needs].map(pathOf).sort(),
            model.statusOf(each) ?? found.rollUp.status,
          ]);
          expect((texts[found.path].match(/Line \d+\./g) ?? []).sort()).toEqual([...each.lines].sort());
        }
      }
    }),
    runs(60),
  );
});
