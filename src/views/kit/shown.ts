import type { Item } from "../../domain/plan/item";
import type { InPlan } from "../view";

/** A note as a view shows it. */
export interface Shown<T extends Item = Item> extends InPlan {
  readonly item: T;
}
