import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { binds } from "../../domain/inheritance";
import type { Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { flaggedByRequirement, flagsOn } from "../../domain/recheck";
import type { Enforcement } from "../../operations/checks/get-enforcement";
import { onMenuKey, pointerHandlers } from "../actions/item-handlers";
import { confirmDeleteNote } from "../actions/note-edits";
import { editRequirement } from "../actions/requirement-dialog";
import { EnforcementMarks } from "../checks/enforcement";
import { requirementExcerpt } from "../content/excerpt";
import { menuPositionOf } from "../controls/buttons";
import { Icon } from "../controls/icons";
import { VirtualList } from "../controls/virtual-list";
import { onKeys, type KeyBindings } from "../input/keys";
import { select } from "../navigation/current-plan";
import type { PlanProps } from "../view";
import { showRequirementMenu } from "./actions";
import type { Entry, HeadingEntry, RequirementEntry } from "./entries";
import { KindBadge } from "./kind-badge";

interface RequirementListProps extends PlanProps {
  readonly entries: readonly Entry[];
  readonly node: PlanNode | undefined;
  readonly current: RequirementEntry | undefined;
  readonly enforcement: Enforcement;
  readonly onActivate: (entry: RequirementEntry) => void;
}

const heightOf = ({ requirement }: Entry): number => (requirement ? 60 : 34);

/** Requirements, grouped by the node that they are attached to. */
export function RequirementList(props: RequirementListProps): VNode {
  const { entries, node, current, enforcement, onActivate, ...view } = props;
  const { host, plan } = view;
  const activeId = `va-requirement${useId()}`;
  const flagged = flaggedByRequirement(plan);
  const flaggedHere = node && flagsOn(plan, node).map(({ requirement }) => requirement);
  const recheckText = (requirement: Requirement): string | undefined =>
    flaggedHere
      ? flaggedHere.includes(requirement)
        ? "Recheck"
        : undefined
      : flagged.get(requirement)?.length.toString();

  const added = entries.find(({ requirement }) => requirement && requirement.ref === host.selection.added);
  const keysIn = (within: Element): KeyBindings => {
    const requirementEntries = entries.filter((entry) => entry.requirement !== undefined);
    const at = current ? requirementEntries.indexOf(current) : -1;
    const goTo = (next: RequirementEntry | undefined) => () => {
      if (!next) return;
      onActivate(next);
      select(host, plan, next.requirement);
    };
    const selected = current?.requirement;
    const open = selected && (() => host.openNote(selected.path));
    const remove = selected && (() => confirmDeleteNote(view, within, selected));
    return {
      ArrowUp: goTo(requirementEntries[Math.max(0, at - 1)]),
      ArrowDown: goTo(requirementEntries[at + 1]),
      Home: goTo(requirementEntries[0]),
      End: goTo(requirementEntries.at(-1)),
      Escape: selected && (() => select(host, plan, node ?? plan.project)),
      Enter: open,
      o: open,
      F2: selected && (() => editRequirement(host, plan, within, selected)),
      Delete: remove,
      Backspace: remove,
    };
  };

  const renderRequirement = (entry: RequirementEntry): VNode => {
    const { requirement, replacedBy } = entry;
    const { kind, status } = requirement.note;
    const recheck = recheckText(requirement);
    return (
      <div
        class={`va-requirement${binds(entry) ? "" : " is-inactive"}`}
        id={entry === current ? activeId : undefined}
        role="option"
        aria-selected={entry === current}
        data-requirement={entry.key}
        onPointerDown={() => onActivate(entry)}
        {...pointerHandlers(host, plan, requirement, (place) => showRequirementMenu(view, entry, node, place))}
      >
        <KindBadge kind={kind} />
        <span class="va-requirement-title" title={requirement.title}>
          {replacedBy || status === "retired" ? <s>{requirement.title}</s> : requirement.title}
        </span>
        <span class="va-requirement-marks">
          {status !== "active" && <span class={`va-requirement-state is-${status}`}>{status}</span>}
          {recheck && (
            <span class="va-requirement-recheck" title="Work needs a recheck against it">
              <Icon name="refresh-cw" />
              {recheck}
            </span>
          )}
          {status === "active" && <EnforcementMarks requirement={requirement} enforcement={enforcement} />}
          {/* An option may hold no button. The keyboard has the Menu key. */}
          <span
            class="clickable-icon va-requirement-menu"
            aria-hidden="true"
            title="Menu"
            onClick={(event) => showRequirementMenu(view, entry, node, menuPositionOf(event))}
          >
            <Icon name="ellipsis" />
          </span>
        </span>
        <span class="va-requirement-text">{requirementExcerpt(entry)}</span>
      </div>
    );
  };

  return (
    <VirtualList
      class="va-requirement-list"
      role="listbox"
      aria-label="Requirements"
      activeId={activeId}
      tabIndex={0}
      items={entries}
      rowHeight={heightOf}
      keyOf={({ key }) => key}
      reveal={(added ?? current)?.key}
      onKeyDown={onKeys(keysIn)}
      onContextMenu={onMenuKey((place) => current && showRequirementMenu(view, current, node, place))}
    >
      {(entry) => (entry.requirement ? renderRequirement(entry) : <ScopeHeading place={entry.place} node={node} />)}
    </VirtualList>
  );
}

function ScopeHeading({ place, node }: Pick<HeadingEntry, "place"> & Pick<RequirementListProps, "node">): VNode {
  const isInherited = node !== undefined && place !== node;
  const name =
    place === "project" ? "the whole project" : place === "nowhere" ? "a node that is not found" : place.title;
  return (
    <div class="va-requirement-scope">
      <span>
        {isInherited ? "From" : "On"} <b>{name}</b>
      </span>
      {typeof place !== "string" && <small>{place.level}</small>}
    </div>
  );
}
