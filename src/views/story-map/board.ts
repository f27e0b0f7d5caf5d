import type { Item } from "../../domain/plan/item";
import type { ViewProps } from "../view";
import type { Layout } from "./layout";
import type { Marks } from "./marks";
import type { StoryMapState } from "./table";

/** What every part of the story map draws from and acts on. */
export interface Board extends ViewProps<StoryMapState> {
  readonly layout: Layout;
  readonly marks: Marks;
  readonly selected: Item | undefined;
}
