import type { Item } from "../../domain/plan/item";
import type { Warnings } from "../content/warnings";
import type { ViewProps } from "../view";
import type { Layout } from "./layout";
import type { StoryMapState } from "./table";

/** What the parts of the story map share. */
export interface StoryMapContext extends ViewProps<StoryMapState> {
  readonly layout: Layout;
  readonly warnings: Warnings;
  readonly selected: Item | undefined;
}
