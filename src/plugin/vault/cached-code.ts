import type { Component } from "obsidian";
import type { Plan } from "../../domain/plan/plan";
import type { ReadableCode } from "../../operations/session";

type LoadCode = (plan: Plan) => Promise<ReadableCode>;

/**
 * Finding a project's code takes a hundred looks at the disk, so the answer is kept. It changes with the project's note,
 * or through commands such as `init`, which the person leaves Obsidian to type.
 */
export function cachedCode(load: LoadCode, owner: Component): LoadCode {
  let byProjectNote = new WeakMap<object, ReadableCode>();
  owner.registerDomEvent(window, "focus", () => (byProjectNote = new WeakMap()));
  return async (plan) => {
    const { note } = plan.project;
    const code = byProjectNote.get(note) ?? (await load(plan));
    byProjectNote.set(note, code);
    return code;
  };
}
