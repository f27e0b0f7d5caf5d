import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { lanesOf } from "../../domain/story-map";
import type { MenuEntry } from "../host";
import { Empty, IconButton, placeOf } from "../kit/controls";
import { select } from "../kit/current-plan";
import { FocusChip, focusOf } from "../kit/focus";
import { Icon } from "../kit/icons";
import { askForNode } from "../kit/node-dialogs";
import { pick } from "../kit/picker";
import { Toolbar } from "../kit/toolbar";
import type { ViewProps } from "../view";
import { askForRelease } from "./release-actions";
import { Sheet } from "./sheet";
import { isShipped, tableOf, type StoryMapState } from "./table";

export function StoryMapView(props: ViewProps<StoryMapState>): VNode {
  const { host, plan, state, setState } = props;
  const { classic = false, showsShipped = false, hidesDone = false, folded = [] } = state;
  const focus = focusOf(props);
  const table = useMemo(
    () => tableOf(plan, focus, state),
    [plan.version, focus, showsShipped, hidesDone, state.folded],
  );
  const [topLevel] = plan.levels;
  const addLane = (within: Element): unknown => askForNode(host, plan, within, {});
  const foldAll = (): void =>
    setState({ folded: (focus?.children ?? plan.roots).filter(({ below }) => below).map(({ ref }) => ref) });
  const find = async ({ currentTarget }: Event): Promise<void> => {
    const cards = lanesOf(plan, focus).flatMap(({ node, cards }) =>
      node && cards[0] !== node ? [node, ...cards] : cards,
    );
    const found = await pick(currentTarget as Element, "Find in the story map", cards);
    if (!found) return;
    const around = new Set([found, ...found.ancestors].map(({ ref }) => ref));
    setState({
      folded: folded.filter((ref) => !around.has(ref)),
      ...(found.status === "done" && { hidesDone: false, showsShipped: showsShipped || isShipped(found.release) }),
    });
    select(host, plan, found);
  };
  const filters: MenuEntry[] = [
    { title: "Show shipped releases", checked: showsShipped, run: () => setState({ showsShipped: !showsShipped }) },
    { title: "Show finished work", checked: !hidesDone, run: () => setState({ hidesDone: !hidesDone }) },
    { title: "Fold all", section: "fold", run: foldAll },
    { title: "Unfold all", section: "fold", run: () => setState({ folded: [] }) },
  ];
  return (
    <>
      <Toolbar {...props}>
        <FocusChip {...props} />
        <span class="va-spacer" />
        {!focus && (
          <button type="button" aria-label={`Add ${topLevel}`} onClick={({ currentTarget }) => addLane(currentTarget)}>
            <Icon name="plus" />
            <span class="va-story-level">{topLevel}</span>
          </button>
        )}
        <button
          type="button"
          aria-label="Add release"
          onClick={({ currentTarget }) => void askForRelease(props, currentTarget)}
        >
          <Icon name="plus" />
          Release
        </button>
        <IconButton icon="search" label="Find" onClick={(event) => void find(event)} />
        <IconButton
          icon="list-filter"
          label="What to show"
          pressed={showsShipped || hidesDone || folded.length > 0}
          onClick={(event) => host.showMenu(filters, placeOf(event))}
        />
        <IconButton
          icon="rows-3"
          label="Classic layout"
          pressed={classic}
          onClick={() => setState({ classic: !classic })}
        />
      </Toolbar>
      {table.rows.length > 0 ? (
        <Sheet {...props} table={table} />
      ) : plan.nodeCount > 0 && (hidesDone || !showsShipped) ? (
        <Empty
          icon="rocket"
          text="There is no open work here."
          action="Show finished and shipped work"
          onAction={() => setState({ showsShipped: true, hidesDone: false })}
        />
      ) : (
        <Empty
          icon="columns-3"
          text="A story map sorts the work into releases. Start with a large part of the product, then add to it."
          action={`Add the first ${topLevel}`}
          onAction={addLane}
        />
      )}
    </>
  );
}
