import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "../support/test-size";
import { anyStep, anySteps, isHandEdit, randomPlan } from "./random-steps";

const RUNS = runs(60);

test("a move and its reverse change no status", async () => {
  await fc.assert(
    fc.asyncProperty(anySteps, async (steps) => {
      const plan = await randomPlan();
      for (const step of steps) await plan.take(step);
      const [nodes, before] = [await plan.nodes(), await plan.statuses()];
      for (const [at, { title, parent }] of nodes.entries()) {
        const target = nodes[(at + 1 + steps.length) % nodes.length];
        if ((await plan.person.attempt("move_node", { node: title, parent: target.id })).isError) continue;
        if ((await plan.person.attempt("move_node", { node: title, parent: parent ?? "" })).isError) return;
        expect(await plan.statuses(), `${title} under ${target.title} and back`).toEqual(before);
      }
    }),
    RUNS,
  );
});

test("nothing is done unless somebody finished it, or all of its children are done now", async () => {
  await fc.assert(
    fc.asyncProperty(anySteps, async (steps) => {
      const plan = await randomPlan();
      for (const step of steps) {
        await plan.take(step);
        const nodes = await plan.nodes();
        for (const { id, title } of nodes.filter(({ status }) => status === "done")) {
          const counted = nodes.filter(
            ({ parent, status }) => parent === id && !["draft", "cancelled"].includes(status),
          );
          const isEarned =
            counted.length > 0 ? counted.every(({ status }) => status === "done") : plan.finished.has(title);
          expect(isEarned, `${title} is done`).toBe(true);
        }
      }
    }),
    RUNS,
  );
});

test("work that was sent to a person's review never ends without their acceptance", async () => {
  await fc.assert(
    fc.asyncProperty(anySteps, async (steps) => {
      const plan = await randomPlan();
      for (const step of steps) {
        await plan.take(step);
        const statuses = await plan.statuses();
        expect([...plan.inReview].filter((title) => statuses[title] === "done")).toEqual([]);
      }
    }),
    RUNS,
  );
});

test("undo restores the notes and the claims", async () => {
  const changes = fc.array(
    anyStep.filter((step) => !isHandEdit(step)),
    { minLength: 6, maxLength: 6 },
  );
  await fc.assert(
    fc.asyncProperty(anySteps, changes, async (steps, lastSteps) => {
      const plan = await randomPlan();
      for (const step of steps) await plan.take(step);
      await plan.person("validate_project", { fix: true });
      const latest = async () => (await plan.read("get_changes", { limit: 1 })).changes[0].id;
      const state = async () => ({ notes: plan.storage.snapshot(), claims: await plan.read("get_claims") });
      for (const step of lastSteps) {
        const [before, earlier] = [await state(), await latest()];
        await plan.take(step);
        const change = await latest();
        if (change === earlier) continue;
        await plan.person("undo_change", { change });
        expect(await state()).toEqual(before);
      }
    }),
    RUNS,
  );
});

test("a recheck flag never goes without a verdict", async () => {
  await fc.assert(
    fc.asyncProperty(anySteps, async (steps) => {
      const plan = await randomPlan();
      await plan.agent("complete_task", { node: "B1", summary: "Built." });
      await plan.agent("complete_task", { node: "A1", summary: "Built." });
      await plan.agent("start_task", { node: "C" });
      const open = new Set<string>();
      for (const step of steps) {
        const before = await plan.flagged();
        const node = await plan.take(step);
        const [now, statuses] = [await plan.flagged(), await plan.statuses()];
        if (step.kind === "editRule") for (const title of now) if (!before.includes(title)) open.add(title);
        if (step.kind === "verdict" && node) open.delete(node.title);
        // A draft or cancelled node shows no flag, until it is opened again.
        const counted = [...open].filter((title) => !["draft", "cancelled", undefined].includes(statuses[title]));
        expect(counted.filter((title) => !now.includes(title))).toEqual([]);
      }
    }),
    RUNS,
  );
});
