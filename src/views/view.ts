import type { ComponentType } from "preact";
import type { Item } from "../domain/plan/item";
import type { Plan } from "../domain/plan/plan";
import type { IconName } from "./controls/icons";
import type { Host } from "./host";

/** What every view's state may hold. The rest is the view's own, and has to survive JSON. */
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

/** A view renders again after each change to the files or the selection. `plan` is then the same object, changed in place. */
export interface ViewProps<State extends object = object> {
  readonly host: Host;
  readonly plan: Plan;
  /** Kept across restarts, so it may name notes that are gone. */
  readonly state: ViewState & Partial<State>;
  readonly setState: (patch: ViewState & Partial<State>) => void;
}

/** What it takes to change a plan. */
export type PlanProps = Pick<ViewProps, "host" | "plan">;

export interface ViewDefinition {
  readonly type: string;
  readonly title: string;
  readonly icon: IconName;
  /** Stands beside the others, in a sidebar. */
  readonly beside?: boolean;
  /** It can show one node's subtree, through `focus`. */
  readonly focusable?: boolean;
  /** Not before the view opens, since its libraries are large. */
  load(): Promise<ComponentType<ViewProps>>;
}

/** A note as a view shows it. */
export interface ItemProps<T extends Item = Item> extends PlanProps {
  readonly item: T;
}
