import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { binds } from "../../domain/inheritance";
import type { Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { flaggedByRequirement, flagsOn } from "../../domain/recheck";
import { pointerHandlers, onMenuKey } from "../actions/item-handlers";
import { confirmDeleteNote } from "../actions/note-edits";
import { editRequirement } from "../actions/requirement-dialog";
import { requirementExcerpt } from "../content/excerpt";
import { IconButton, menuPlaceOf } from "../controls/buttons";
import { Icon } from "../controls/icons";
import { VirtualList } from "../controls/virtual-list";
import { onKeys, type KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import type { PlanProps } from "../view";
import { showRequirementMenu } from "./actions";
import type { Entry, PlaceEntry, RuleEntry } from "./entries";
import { KindBadge } from "./kind-badge";

interface RuleListProps extends PlanProps {
  readonly entries: readonly Entry[];
  readonly node: PlanNode | undefined;
  readonly current: RuleEntry | undefined;
  readonly onPoint: (entry: RuleEntry) => void;
}

const heightOf = ({ requirement }: Entry): number => (requirement ? 60 : 34);

/** Requirements under the places that they come from. */
export function RuleList({ entries, node, current, onPoint, ...view }: RuleListProps): VNode {
  const { host, plan } = view;
  const activeId = `va-rule${useId()}`;
  const flagged = flaggedByRequirement(plan);
  const flaggedHere = node && flagsOn(plan, node).map(({ requirement }) => requirement);
  const recheckText = (requirement: Requirement): string | undefined =>
    flaggedHere
      ? flaggedHere.includes(requirement)
        ? "Recheck"
        : undefined
      : flagged.get(requirement)?.length.toString();

  const keysIn = (within: Element): KeyBindings => {
    const rules = entries.filter((entry) => entry.requirement !== undefined);
    const at = current ? rules.indexOf(current) : -1;
    const goTo = (next: RuleEntry | undefined) => () => {
      if (!next) return;
      onPoint(next);
      select(host, plan, next.requirement);
    };
    const picked = current?.requirement;
    const open = picked && (() => host.openNote(picked.path));
    const remove = picked && (() => confirmDeleteNote(view, within, picked));
    return {
      ArrowUp: goTo(rules[Math.max(0, at - 1)]),
      ArrowDown: goTo(rules[at + 1]),
      Home: goTo(rules[0]),
      End: goTo(rules.at(-1)),
      Escape: picked && (() => select(host, plan, node ?? plan.project)),
      Enter: open,
      o: open,
      F2: picked && (() => editRequirement(host, plan, within, picked)),
      Delete: remove,
      Backspace: remove,
    };
  };

  const rule = (entry: RuleEntry): VNode => {
    const { requirement, replacedBy } = entry;
    const { kind, status } = requirement.note;
    const recheck = recheckText(requirement);
    return (
      <div
        class={`va-rule${binds(entry) ? "" : " is-idle"}`}
        id={entry === current ? activeId : undefined}
        role="option"
        aria-selected={entry === current}
        data-rule={entry.key}
        onPointerDown={() => onPoint(entry)}
        {...pointerHandlers(host, plan, requirement, (place) => showRequirementMenu(view, entry, node, place))}
      >
        <KindBadge kind={kind} />
        <span class="va-rule-title">
          {replacedBy || status === "retired" ? <s>{requirement.title}</s> : requirement.title}
        </span>
        <span class="va-rule-marks">
          {status !== "active" && <span class={`va-rule-state is-${status}`}>{status}</span>}
          {recheck && (
            <span class="va-rule-recheck" title="Work needs a recheck against it">
              <Icon name="refresh-cw" />
              {recheck}
            </span>
          )}
          <IconButton
            icon="ellipsis"
            label={`Menu of ${requirement.title}`}
            onClick={(event) => showRequirementMenu(view, entry, node, menuPlaceOf(event))}
          />
        </span>
        <span class="va-rule-text">{requirementExcerpt(entry)}</span>
      </div>
    );
  };

  return (
    <VirtualList
      class="va-rule-list"
      role="listbox"
      aria-label="Requirements"
      aria-activedescendant={activeId}
      tabIndex={0}
      items={entries}
      rowHeight={heightOf}
      keyOf={({ key }) => key}
      reveal={current?.key}
      onKeyDown={onKeys(keysIn)}
      onContextMenu={onMenuKey((place) => current && showRequirementMenu(view, current, node, place))}
    >
      {(entry) => (entry.requirement ? rule(entry) : <Place place={entry.place} node={node} />)}
    </VirtualList>
  );
}

function Place({ place, node }: Pick<PlaceEntry, "place"> & Pick<RuleListProps, "node">): VNode {
  const isInherited = node !== undefined && place !== node;
  const name =
    place === "project" ? "the whole project" : place === "nowhere" ? "a node that is not found" : place.title;
  return (
    <div class="va-rule-place">
      <span>
        {isInherited ? "From" : "On"} <b>{name}</b>
      </span>
      {typeof place !== "string" && <small>{place.level}</small>}
    </div>
  );
}
