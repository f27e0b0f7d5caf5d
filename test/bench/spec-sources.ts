import { join } from "node:path";
import { put, type PlanItem } from "./generate";

/** An epic with all that is below it. Its features stand in for requirements, so the count of items stays the same. */
interface Spec {
  epic: PlanItem;
  rules: PlanItem[];
  tasks: PlanItem[];
}

type Files = Record<string, string>;

const box = ({ done }: PlanItem) => `- [${done ? "x" : " "}]`;
const padded = (number: number) => String(number).padStart(3, "0");
const slug = ({ number, title }: PlanItem) => `${padded(number)}-${title.toLowerCase().replace(/\W+/g, "-")}`;
const lines = (items: PlanItem[], write: (item: PlanItem, number: number) => string) =>
  items.map((item, at) => write(item, at + 1)).join("\n");

const WRITERS: Record<string, (specs: Spec[]) => Files[]> = {
  "Spec Kit": (specs) =>
    specs.map(({ epic, rules, tasks }) => ({
      [`specs/${slug(epic)}/spec.md`]: `# Feature Specification: ${epic.title}\n\n## Summary\n\n${epic.text}\n\n## Requirements\n\n${lines(rules, ({ title, text }, number) => `- **FR-${padded(number)}**: ${title}\n\n  ${text}`)}`,
      [`specs/${slug(epic)}/tasks.md`]: `# Tasks\n\n${lines(tasks, (task, number) => `${box(task)} T${padded(number)} ${task.title} (FR-${padded(task.parent!.place)})\n  - ${task.text}`)}`,
    })),
  Kiro: (specs) =>
    specs.map(({ epic, rules, tasks }) => ({
      [`.kiro/specs/${slug(epic)}/requirements.md`]: `# Requirements\n\n## Introduction\n\n${epic.text}\n\n${lines(rules, ({ title, text }, number) => `## Requirement ${number}: ${title}\n\n${text}\n`)}`,
      [`.kiro/specs/${slug(epic)}/tasks.md`]: `# Implementation Plan\n\n${lines(tasks, (task, number) => `${box(task)} ${number}. ${task.title}\n  - ${task.text}\n  - _Requirements: ${task.parent!.place}.1_`)}`,
    })),
  OpenSpec: (specs) =>
    specs.map(({ epic, rules, tasks }) => ({
      [`openspec/changes/${slug(epic)}/proposal.md`]: `## Why\n\n${epic.text}\n`,
      [`openspec/changes/${slug(epic)}/specs/depot/spec.md`]: `## ADDED Requirements\n\n${lines(rules, ({ title, text }) => `### Requirement: ${title}\n\n${text}\n`)}`,
      [`openspec/changes/${slug(epic)}/tasks.md`]: lines(
        tasks,
        (task, number) => `${box(task)} 1.${number} ${task.title}\n  - ${task.text}`,
      ),
    })),
  BMAD: (specs) => {
    const key = (spec: Spec, number: number) => `${spec.epic.place}-${number}`;
    const rules = specs.flatMap((spec) => spec.rules);
    return [
      {
        "_bmad-output/epics.md": `# Epics\n\n## Functional Requirements\n\n${lines(rules, ({ title, text }, number) => `- FR${number}: ${title}\n\n  ${text}`)}\n\n${specs.map(({ epic, tasks }) => `## Epic ${epic.place}: ${epic.title}\n\n${epic.text}\n\n${lines(tasks, ({ title, text }, number) => `### Story ${epic.place}.${number}: ${title}\n\n${text}\n`)}`).join("\n")}`,
        "_bmad-output/sprint-status.yaml": `development_status:\n${specs.map((spec) => lines(spec.tasks, (task, number) => `  ${key(spec, number)}-story: ${task.done ? "done" : "backlog"}`)).join("\n")}`,
      },
    ];
  },
  GSD: (specs) => [
    {
      ".planning/REQUIREMENTS.md": `# Requirements\n\n${lines(
        specs.flatMap(({ rules }) => rules),
        ({ number, title, text }) => `- [ ] **DEP-${number}**: ${title}\n\n  ${text}`,
      )}`,
      ".planning/ROADMAP.md": `# Roadmap\n\n${specs.map(({ epic, rules, tasks }) => `### Phase ${epic.place}: ${epic.title}\n\n**Goal**: ${epic.text}\n**Requirements**: ${rules.map(({ number }) => `DEP-${number}`).join(", ")}\n\n${lines(tasks, (task, number) => `${box(task)} ${epic.place}-${number}: ${task.title}\n  - ${task.text}`)}\n`).join("\n")}`,
    },
  ],
  "decision records": (specs) =>
    specs
      .flatMap(({ epic, rules, tasks }) => [epic, ...rules, ...tasks])
      .map((item) => ({
        [`docs/adr/${slug(item)}.md`]: `# ${item.title}\n\n## Status\n\nAccepted\n\n## Decision\n\n${item.text}\n`,
      })),
};

/** A repository for each spec format, with as many items as the plan. Returns their paths, by format. */
export function writeSpecSources(folder: string, items: PlanItem[]) {
  const specs = items
    .filter(({ level }) => level === "epic")
    .map((epic) => ({
      epic,
      rules: items.filter(({ parent }) => parent === epic),
      tasks: items.filter(({ parent }) => parent?.parent === epic),
    }));
  return Object.fromEntries(
    Object.entries(WRITERS).map(([format, write]) => {
      for (const [path, text] of write(specs).flatMap(Object.entries<string>)) put(join(folder, format, path), text);
      return [format, join(folder, format)];
    }),
  );
}
