import type { Workflow } from "../../domain/plan/item";
import type { InPlan } from "../view";

/** What each part of the view is given. */
export interface Shown extends InPlan {
  readonly workflow: Workflow;
}
