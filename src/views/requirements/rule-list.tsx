import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { binds } from "../../domain/inheritance";
import { bodyOf } from "../../domain/note";
import type { Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { flaggedByRequirement, flagsOn } from "../../domain/recheck";
import { clip } from "../../operations/wording";
import { IconButton, placeOf } from "../kit/controls";
import { select } from "../kit/current-plan";
import { gesturesOn, onMenuKey, ownKeys } from "../kit/gestures";
import { Icon } from "../kit/icons";
import { editRequirement } from "../kit/requirement-dialog";
import { VirtualList } from "../kit/virtual-list";
import { confirmRemoval, showRequirementMenu, type InPlan } from "./actions";
import type { Entry, PlaceEntry, RuleEntry } from "./entries";
import { KindBadge } from "./kind-badge";

interface RuleListProps extends InPlan {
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
    flaggedHere?.includes(requirement) ? "Recheck" : flagged.get(requirement)?.length.toString();

  const onKey = ({ key, currentTarget }: KeyboardEvent): boolean => {
    const rules = entries.filter((entry) => entry.requirement !== undefined);
    const at = current ? rules.indexOf(current) : -1;
    const step = { ArrowUp: Math.max(0, at - 1), ArrowDown: at + 1, Home: 0, End: rules.length - 1 }[key];
    const next = step === undefined ? undefined : rules[step];
    if (next) {
      onPoint(next);
      select(host, plan, next.requirement);
    } else if (!current) return false;
    else if (key === "Enter") host.openNote(current.requirement.path);
    else if (key === "F2") void editRequirement(host, plan, currentTarget as Element, current.requirement);
    else if (key === "Delete") void confirmRemoval(view, currentTarget as Element, current.requirement);
    else return false;
    return true;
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
        {...gesturesOn(host, plan, requirement, (place) => showRequirementMenu(view, entry, node, place))}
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
            onClick={(event) => showRequirementMenu(view, entry, node, placeOf(event))}
          />
        </span>
        <span class="va-rule-text">{replacedBy ? `Replaced here by ${replacedBy.title}` : excerptOf(requirement)}</span>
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
      onKeyDown={ownKeys(onKey)}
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

/** The start of its text, without the marks of links and emphasis. */
function excerptOf({ note }: Requirement): string {
  return clip(
    bodyOf(note)
      .slice(0, 400)
      .replace(/\[\[(?:[^\]|]*\|)?|\]\]|\*\*|`|^#+ /gm, ""),
    200,
  );
}
