import type { Workflow } from "../../domain/plan/item";
import type { PlanProps } from "../view";

/** The props of each part of the workflow view. */
export interface WorkflowProps extends PlanProps {
  readonly workflow: Workflow;
}
