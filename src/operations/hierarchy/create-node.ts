import { NODE, type Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { orderAfter } from "../../domain/plan/order";
import {
  PLAIN_PROPERTIES,
  plainChanges,
  type PlainName,
  type TypedValue,
} from "../../domain/properties/plain-properties";
import { listOrNothing } from "../../domain/properties/value-types";
import type { Priority, Status } from "../../domain/vocabulary";
import { replaceDescription } from "../../notes/log";
import type { PlanChange } from "../../store/plan-change";
import { requireStatusAllowed } from "../life-cycle/change-status";
import { releaseProperty } from "../releases/set-release";
import { childrenOf, levelUnder, requireDepthAllowed } from "./position";

export interface NewNode extends Readonly<Partial<Record<PlainName, TypedValue>>> {
  readonly title: string;
  readonly parent?: PlanNode;
  readonly level?: string;
  readonly status?: Status;
  /** `null` stops the inheritance. */
  readonly release?: Release | null;
  readonly priority?: Priority;
  readonly order?: number;
  readonly text?: string;
  /** Instead of `text`, for a body that brings its own log. */
  readonly body?: string;
  readonly folder?: string;
  /** Which item of which import it is. */
  readonly source?: string;
  /** The caller checks for loops. */
  readonly dependencies?: readonly PlanNode[];
  /** Its status comes from another tool, so the checks on an agent's `done` don't apply. */
  readonly isImported?: boolean;
}

/** Writes one new node, by default after its siblings. The title rule is the caller's to apply. */
export function createNode(change: PlanChange, node: NewNode): PlanNode {
  const { plan } = change;
  const { parent, release } = node;
  requireDepthAllowed(parent);
  if (parent) change.tracker.observe(parent);
  const created = change.create(NODE, {
    type: "node",
    title: node.title,
    folder: node.folder,
    body: node.body ?? replaceDescription("", node.text ?? "", "\n"),
    properties: {
      type: levelUnder(plan, parent, node.level),
      parent: parent && change.linkTo(parent),
      status: node.status ?? "todo",
      release: releaseProperty(change, release),
      priority: node.priority,
      order: node.order ?? orderAfter(childrenOf(plan, parent)),
      ...plainChanges(PLAIN_PROPERTIES, ({ name }) => node[name]),
      source: node.source,
      depends_on: listOrNothing((node.dependencies ?? []).map((each) => change.linkTo(each))),
    },
  });
  requireStatusAllowed(change, created, node.isImported ? "import" : "create");
  return created;
}
