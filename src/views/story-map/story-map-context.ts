import type { Item } from "../../domain/plan/item";
import type { ViewProps } from "../view";
import type { Layout } from "./layout";
import type { StoryMapState } from "./table";
import type { Warnings } from "./warnings";

/** What the parts of the story map share. */
export interface StoryMapContext extends ViewProps<StoryMapState> {
  readonly layout: Layout;
  readonly warnings: Warnings;
  readonly selected: Item | undefined;
}
