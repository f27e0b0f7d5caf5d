import { NODE, type Release } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { orderAfter } from "../../domain/plan/order";
import type { Priority, Status } from "../../domain/vocabulary";
import { replaceDescription } from "../../notes/log";
import type { PropertyChanges } from "../../notes/properties/patch";
import type { PlanChange } from "../../store/plan-change";
import { requireStatusAllowed } from "../life-cycle/change-status";
import { releaseProperty } from "../releases/set-release";
import { childrenOf, levelUnder, requireRoomBelow } from "./placement";

export interface NewNode {
  readonly title: string;
  readonly parent?: PlanNode;
  readonly level?: string;
  readonly status?: Status;
  /** `null` stops the inheritance. */
  readonly release?: Release | null;
  readonly priority?: Priority;
  readonly order?: number;
  readonly tags?: readonly string[];
  readonly files?: readonly string[];
  readonly text?: string;
  /** Instead of `text`, for a body that brings its own log. */
  readonly body?: string;
  readonly folder?: string;
  readonly more?: PropertyChanges;
  /** Its status is another tool's record, not the caller's word. */
  readonly isImported?: boolean;
}

/** Writes one new node, by default after its siblings. The title rule is the caller's to apply. */
export function createNode(change: PlanChange, node: NewNode): PlanNode {
  const { plan } = change;
  const { parent, release } = node;
  requireRoomBelow(parent);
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
      tags: listOrNothing(node.tags?.map(asTag)),
      files: listOrNothing(node.files),
      ...node.more,
    },
  });
  requireStatusAllowed(change, created, node.isImported ? "import" : "create");
  return created;
}

export function listOrNothing(values: readonly string[] | undefined): string[] | undefined {
  const list = [...new Set(values)].filter(Boolean);
  return list.length > 0 ? list : undefined;
}

/** Obsidian's tags have no spaces, and no `#` in a property. */
export function asTag(typed: string): string {
  return typed.trim().replace(/^#/, "").replace(/\s+/g, "-");
}
