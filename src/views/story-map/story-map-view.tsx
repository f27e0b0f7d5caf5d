import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { NODE, RELEASE } from "../../domain/plan/item";
import { askForNode } from "../actions/node-dialogs";
import { EmptyState, IconButton, menuPositionOf } from "../controls/buttons";
import { Icon } from "../controls/icons";
import { Toolbar } from "../controls/toolbar";
import { useUnhideAdded } from "../navigation/added";
import { displayOptionEntries, foldEntries, NoOpenWork } from "../navigation/display-options";
import { FocusChip, focusOf } from "../navigation/focus";
import { NothingFound, SearchBox, searchPredicate, useTemporaryFolds } from "../navigation/search";
import type { ViewProps } from "../view";
import { askForRelease } from "./release-actions";
import { StoryGrid } from "./story-grid";
import { tableOf, type StoryMapState } from "./table";

export function StoryMapView(given: ViewProps<StoryMapState>): VNode {
  const props = useTemporaryFolds(given);
  const { host, plan, state, setState } = props;
  const { classic = false, showsShipped = false, hidesDone = false } = state;
  const focus = focusOf(props);
  useUnhideAdded(props, (item) => NODE.has(item) || RELEASE.has(item));
  const table = useMemo(
    () => tableOf(plan, focus, state),
    [plan.version, focus, showsShipped, hidesDone, state.folded, state.query],
  );
  const [topLevel] = plan.levels;
  const addLane = (within: Element): unknown => askForNode(host, plan, within, {});
  const foldAll = (isFolded: boolean): void =>
    setState({
      folded: (focus?.children ?? plan.roots).filter(({ childList }) => isFolded && childList).map(({ ref }) => ref),
    });
  return (
    <>
      <Toolbar {...props}>
        <FocusChip {...props} />
        <span class="va-spacer" />
        <SearchBox {...props} firstFound={() => table.rows.flatMap(({ cells }) => [...cells.values()].flat())[0]} />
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
        <span class="va-tools">
          <IconButton
            icon="list-filter"
            label="Filter"
            pressed={showsShipped || hidesDone}
            onClick={(event) => host.showMenu(displayOptionEntries(state, setState), menuPositionOf(event))}
          />
          <IconButton
            icon="rows-3"
            label="Classic layout"
            pressed={classic}
            onClick={() => setState({ classic: !classic })}
          />
          <IconButton
            icon="ellipsis"
            label="More"
            onClick={(event) => host.showMenu(foldEntries(foldAll), menuPositionOf(event))}
          />
        </span>
      </Toolbar>
      {table.rows.length > 0 ? (
        <StoryGrid {...props} table={table} />
      ) : searchPredicate(state.query) ? (
        <NothingFound {...props} />
      ) : plan.nodeCount > 0 && (hidesDone || !showsShipped) ? (
        <NoOpenWork onShow={() => setState({ showsShipped: true, hidesDone: false })} />
      ) : (
        <EmptyState
          icon="columns-3"
          text="A story map sorts the work into releases. Start with a large part of the product, then add to it."
          action={`Add the first ${topLevel}`}
          onAction={addLane}
        />
      )}
    </>
  );
}
