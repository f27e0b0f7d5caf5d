import type { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import type { Host } from "../host";
import type { Layout } from "./layout";
import type { Marks } from "./marks";

/** What every part of the story map draws from and acts on. */
export interface Board {
  readonly host: Host;
  readonly plan: Plan;
  readonly layout: Layout;
  readonly marks: Marks;
  readonly selected: Item | undefined;
  toggleFold(lane: PlanNode): void;
}
