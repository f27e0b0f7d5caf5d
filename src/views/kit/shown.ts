import type { Item } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { Host } from "../host";

/** A note as a view shows it. */
export interface Shown<T extends Item = Item> {
  readonly host: Host;
  readonly plan: Plan;
  readonly item: T;
}
