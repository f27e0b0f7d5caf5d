import { NODE, NODE_OR_PROJECT } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { find, meantBy } from "../../operations/find-notes";
import { projectsNamed } from "../../operations/plans";
import { VIEWS } from "../../views/catalog";
import type { Host } from "../../views/host";
import { currentPlan, planContaining } from "../../views/navigation/current-plan";
import type { ViewDefinition, ViewState } from "../../views/view";

const KEYS = ["node", "view", "project", "height"];
const HEIGHTS = { min: 120, default: 400, max: 2_000 };

export interface BlockRequest {
  readonly node?: string;
  readonly project?: string;
  readonly view: ViewDefinition;
  readonly height: number;
}

/** Lines of `key: value`, which are not YAML, so that a link needs no quotes. A line with no key names the node. */
export function parseBlock(source: string): BlockRequest {
  const values = new Map<string, string>();
  for (const line of source.split("\n").filter((each) => each.trim() !== "")) {
    const [, typed = "", rest = ""] = /^\s*(\w+)\s*:(.*)$/.exec(line) ?? [];
    const [key, value] = KEYS.includes(typed.toLowerCase()) ? [typed.toLowerCase(), rest] : ["node", line];
    if (values.has(key))
      throw new Refusal(
        "bad-input",
        `"${line.trim()}" is not understood. A block takes ${KEYS.join(", ")}, each once.`,
      );
    values.set(key, value.trim().replace(/^(["'])(.*)\1$/, "$2"));
  }
  const height = Number((values.get("height") || `${HEIGHTS.default}`).replace(/\s*px$/i, ""));
  if (!(height >= HEIGHTS.min && height <= HEIGHTS.max))
    throw new Refusal("bad-input", `The height is a number of pixels, from ${HEIGHTS.min} to ${HEIGHTS.max}.`);
  return { node: values.get("node"), project: values.get("project"), view: viewNamed(values.get("view")), height };
}

function viewNamed(name: string | undefined): ViewDefinition {
  const fold = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  const views = VIEWS.filter(({ focusable }) => focusable);
  const view = views.find(({ type, title }) => !name || [type, title].map(fold).includes(fold(name)));
  if (!view)
    throw new Refusal(
      "bad-input",
      `A block can't show "${name}". Its view is one of: ${views.map(({ type }) => type).join(", ")}.`,
    );
  return view;
}

/**
 * The project and node that a block shows. By default that is the block's own note if it is a node, else the project.
 */
export function targetOf(host: Host, { node, project }: BlockRequest, sourcePath: string): ViewState {
  const own = planContaining(host, sourcePath);
  const named = project ? projectsNamed(host.index, project) : host.index.plans;
  const candidates = named.filter((plan) => !node || meantBy(plan, NODE_OR_PROJECT, node).length > 0);
  if (candidates.length > 1 && !(own && candidates.includes(own)))
    throw new Refusal("ambiguous", `Several projects fit. Add a line such as "project: ${candidates[0]?.folder}".`);
  const plan = candidates.length > 1 ? own : (candidates[0] ?? (project ? named[0] : (own ?? currentPlan(host))));
  if (!plan)
    throw new Refusal(
      "not-found",
      project ? `There is no project "${project}".` : "There is no project in this vault yet.",
    );
  const item = node ? find(plan, NODE_OR_PROJECT, node) : plan.at(sourcePath);
  return { project: plan.folder, focus: item && NODE.has(item) ? item.ref : undefined };
}
