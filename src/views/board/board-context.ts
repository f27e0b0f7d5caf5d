import type { PlanNode } from "../../domain/plan/node";
import type { ViewProps } from "../view";
import type { Layout } from "./layout";
import type { BoardState } from "./table";

/** What the parts of the board share. */
export interface BoardContext extends ViewProps<BoardState> {
  readonly layout: Layout;
  readonly selected: PlanNode | undefined;
}
