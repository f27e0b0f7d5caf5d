import type { Plan } from "../../domain/plan/plan";
import type { Status } from "../../domain/vocabulary";

/** Each has a mark as well as a colour. */
const STATUS_STYLES: Record<Status, { mark: string; style: string }> = {
  draft: { mark: "✎ ", style: "stroke-dasharray:4" },
  todo: { mark: "", style: "stroke-width:1px" },
  "in-progress": { mark: "▶ ", style: "stroke:#086ddd,stroke-width:3px" },
  blocked: { mark: "! ", style: "stroke:#e93147,stroke-width:3px" },
  "in-review": { mark: "◐ ", style: "stroke:#7852ee,stroke-width:3px" },
  done: { mark: "✓ ", style: "fill:#eee,stroke:#bbb,color:#777" },
  cancelled: { mark: "✕ ", style: "fill:#eee,stroke:#bbb,color:#777,stroke-dasharray:4" },
};

/** Mermaid's entity codes keep a title from being read as syntax, markdown or HTML. */
const label = (text: string): string => text.replace(/["#&<>`*_\\%$;:[\]{}|]/g, (mark) => `#${mark.charCodeAt(0)};`);

/** A flowchart: lines for the hierarchy, and a dotted arrow from each prerequisite to what waits for it. */
export function toMermaid(plan: Plan): string {
  const names = new Map(plan.nodes.map((node, index) => [node, `n${index + 1}`]));
  const className = (status: Status) => status.replace("-", "_");
  const lines = [
    `project(["${label(plan.project.title)}"])`,
    ...plan.nodes.map((node) => {
      const box = `${names.get(node)}["${STATUS_STYLES[node.status].mark}${label(node.title)}"]:::${className(node.status)}`;
      return `${node.parent ? names.get(node.parent) : "project"} --- ${box}`;
    }),
    ...plan.nodes.flatMap((node) => node.dependsOn.map((first) => `${names.get(first)} -.-> ${names.get(node)}`)),
    ...Object.entries(STATUS_STYLES).map(([status, { style }]) => `classDef ${className(status as Status)} ${style}`),
  ];
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
