import type { Item } from "../../domain/plan/item";
import type { ViewProps } from "../view";
import type { Layout } from "./layout";
import type { StoryMapState } from "./table";
import type { Warnings } from "./warnings";

/** What every part of the story map draws from and acts on. */
export interface StoryMapContext extends ViewProps<StoryMapState> {
  readonly layout: Layout;
  readonly warnings: Warnings;
  readonly selected: Item | undefined;
}
