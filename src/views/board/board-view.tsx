import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { NODE } from "../../domain/plan/item";
import { askForNode } from "../actions/node-dialogs";
import { EmptyState, IconButton, menuPositionOf } from "../controls/buttons";
import { Icon } from "../controls/icons";
import { Toolbar } from "../controls/toolbar";
import { useUnhideAdded } from "../navigation/added";
import { displayOptionEntries, foldEntries, NoOpenWork } from "../navigation/display-options";
import { FocusChip, focusOf } from "../navigation/focus";
import { NothingFound, SearchBox, searchPredicate, useTemporaryFolds } from "../navigation/search";
import type { ViewProps } from "../view";
import { BoardGrid } from "./board-grid";
import { LANE_KINDS, type LaneKind } from "./lanes";
import { tableOf, type BoardState } from "./table";

export function BoardView(given: ViewProps<BoardState>): VNode {
  const props = useTemporaryFolds(given);
  const { host, plan, state, setState } = props;
  const { lanes = "none", showsShipped = false, hidesDone = false } = state;
  const focus = focusOf(props);
  useUnhideAdded(props, NODE.has);
  const table = useMemo(
    () => tableOf(plan, focus, state),
    [plan.version, focus, lanes, showsShipped, hidesDone, state.query],
  );
  const level = plan.levels.at(-1);
  const addCard = (within: Element): unknown => askForNode(host, plan, within, { parent: focus, level });
  const foldAll = (isFolded: boolean): void =>
    setState({ folded: isFolded ? table.rows.flatMap(({ lane }) => lane?.key ?? []) : [] });
  const pickLanes = (event: MouseEvent): void => {
    const kinds = (Object.keys(LANE_KINDS) as LaneKind[]).map((kind) => ({
      title: LANE_KINDS[kind].label(plan),
      checked: kind === lanes,
      run: () => setState({ lanes: kind }),
    }));
    host.showMenu([...kinds, ...(lanes === "none" ? [] : foldEntries(foldAll))], menuPositionOf(event));
  };
  const firstCard = table.rows.flatMap(({ cells }) => [...cells.values()])[0]?.[0];
  return (
    <>
      <Toolbar {...props}>
        <FocusChip {...props} />
        <span class="va-spacer" />
        <SearchBox {...props} firstFound={() => firstCard} />
        <button type="button" aria-label={`Add ${level}`} onClick={({ currentTarget }) => addCard(currentTarget)}>
          <Icon name="plus" />
          <span class="va-story-level">{level}</span>
        </button>
        <IconButton icon="rows-3" label="Lanes" pressed={lanes !== "none"} onClick={pickLanes} />
        <IconButton
          icon="list-filter"
          label="Filter"
          pressed={showsShipped || hidesDone}
          onClick={(event) => host.showMenu(displayOptionEntries(state, setState), menuPositionOf(event))}
        />
      </Toolbar>
      {firstCard ? (
        <BoardGrid {...props} table={table} />
      ) : searchPredicate(state.query) ? (
        <NothingFound {...props} />
      ) : plan.nodeCount > 0 ? (
        <NoOpenWork onShow={() => setState({ showsShipped: true, hidesDone: false })} />
      ) : (
        <EmptyState
          icon="square-kanban"
          text="The board shows the work by status. Add some, or ask your agent to plan it."
          action={`Add the first ${level}`}
          onAction={addCard}
        />
      )}
    </>
  );
}
