import type { ComponentType } from "preact";
import type { Item, Workflow } from "../domain/plan/item";
import type { Plan } from "../domain/plan/plan";
import type { IconName } from "./controls/icons";
import type { Host } from "./host";

/** The state that all views share. A view may add keys of its own, which must be JSON-serializable. */
export interface ViewState {
  /** A project's folder, for a view that doesn't follow the current project. */
  readonly project?: string;
  /** The `Item.ref` of the node whose subtree is shown. */
  readonly focus?: string;
  /** What the toolbar's search box holds. */
  readonly query?: string;
  /** Shown inside a note, so without a toolbar. */
  readonly embedded?: boolean;
}

/**
 * A view renders again after each change to the files or the selection. `plan` is changed in place, so a memo must
 * depend on `plan.version`, not only on `plan`.
 */
export interface ViewProps<State extends object = object> {
  readonly host: Host;
  readonly plan: Plan;
  /** Kept across restarts, so it may name notes that are gone. */
  readonly state: ViewState & Partial<State>;
  readonly setState: (patch: ViewState & Partial<State>) => void;
}

/** The props of any component that reads or changes a plan. */
export type PlanProps = Pick<ViewProps, "host" | "plan">;

export interface ViewDefinition {
  readonly type: string;
  readonly title: string;
  readonly icon: IconName;
  /** Opens in a sidebar instead of the main area. */
  readonly inSidebar?: boolean;
  /** It can show one node's subtree, through `focus`. */
  readonly focusable?: boolean;
  /** Its tab counts what waits on the person. */
  readonly showsWaitingCount?: boolean;
  /** It shows a run's agents, and so reads `RunsContext`. */
  readonly showsRuns?: boolean;
  /** Imports the view when it is first opened, because its libraries are large. */
  load(): Promise<ComponentType<ViewProps>>;
}

/** The props of a component that shows one note. */
export interface ItemProps<T extends Item = Item> extends PlanProps {
  readonly item: T;
}

/** The props of each part of the workflow view. */
export interface WorkflowProps extends PlanProps {
  readonly workflow: Workflow;
}
