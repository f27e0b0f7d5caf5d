import type { Workflow } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import type { Host } from "../host";

/** What each part of the view is given. */
export interface Shown {
  readonly host: Host;
  readonly plan: Plan;
  readonly workflow: Workflow;
}
