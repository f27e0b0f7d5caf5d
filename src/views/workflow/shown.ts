import type { Workflow } from "../../domain/plan/item";
import type { PlanProps } from "../view";

/** What each part of the view is given. */
export interface Shown extends PlanProps {
  readonly workflow: Workflow;
}
