import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { binds } from "../../domain/inheritance";
import { NODE, REQUIREMENT, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { REQUIREMENT_KINDS, type RequirementKind } from "../../domain/vocabulary";
import { askForRequirement, KIND_NAMES } from "../actions/requirement-dialog";
import { useEnforcement } from "../checks/enforcement";
import { EmptyState, IconButton } from "../controls/buttons";
import { Icon } from "../controls/icons";
import { Toolbar } from "../controls/toolbar";
import { useDrag } from "../input/drag";
import { useOnAdded, useUnhideAdded } from "../navigation/added";
import { select, selectedIn } from "../navigation/current-plan";
import { FocusChip, focusOf } from "../navigation/focus";
import { SearchBox, searchPredicate } from "../navigation/search";
import type { ViewProps } from "../view";
import { moveRequirement } from "./actions";
import { entriesFor, type RequirementEntry } from "./entries";
import { PlanTree } from "./plan-tree";
import { reachFor } from "./reach";
import { ReachPanel } from "./reach-panel";
import { RequirementList } from "./requirement-list";

interface RequirementsState {
  /** The kinds to show. Empty shows all. */
  kinds: RequirementKind[];
}

export function RequirementsView(props: ViewProps<RequirementsState>): VNode {
  const { host, plan, state, setState } = props;
  const { kinds = [] } = state;
  const passesFilter = ({ note }: Requirement): boolean => kinds.length === 0 || kinds.includes(note.kind);
  const { node, requirement } = useSelectedScope(props);
  useUnhideAdded(props, (item) => REQUIREMENT.has(item) || NODE.has(item));
  useOnAdded(props, (item) => REQUIREMENT.has(item) && !passesFilter(item) && setState({ kinds: [] }));
  const matchesSearch = searchPredicate(state.query);
  // With a node selected, all of its requirements are listed. The search filters only the project's full list.
  const isListed = (each: Requirement): boolean =>
    passesFilter(each) && (node !== undefined || (matchesSearch?.(each) ?? true));
  const entries = useMemo(() => entriesFor(plan, node, isListed), [plan.version, node, state.kinds, state.query]);
  const reach = useMemo(() => requirement && reachFor(plan, requirement), [plan.version, requirement]);

  // A requirement on several nodes is listed under each of them.
  const [activeKey, setActiveKey] = useState<string>();
  const requirementEntries = entries.filter((entry) => entry.requirement !== undefined);
  const listings = requirementEntries.filter((entry) => entry.requirement === requirement);
  const current: RequirementEntry | undefined = listings.find(({ key }) => key === activeKey) ?? listings[0];

  const dragArea = useDrag((target) => {
    const element = target.closest<HTMLElement>("[data-requirement]");
    const entry = requirementEntries.find(({ key }) => key === element?.dataset.requirement);
    if (!element || !entry) return undefined;
    return {
      element,
      dropOn(over) {
        const row = over.closest<HTMLElement>("[data-scope]");
        const item = row && plan.byRef(row.dataset.scope ?? "");
        const to = item && NODE.has(item) ? item : undefined;
        return item ? { element: row, run: () => moveRequirement(props, entry, to) } : undefined;
      },
    };
  });
  const pane = useRef<HTMLDivElement>(null);
  const enforcement = useEnforcement(props, pane);
  const add = (within: Element): unknown => askForRequirement(host, plan, within, node ? [node] : []);
  const toggle = (kind: RequirementKind): void =>
    setState({ kinds: kinds.includes(kind) ? kinds.filter((each) => each !== kind) : [...kinds, kind] });

  return (
    <>
      <Toolbar {...props}>
        <FocusChip {...props} />
        <span class="va-spacer" />
        <SearchBox
          {...props}
          firstFound={() => matchesSearch && (plan.requirements.find(matchesSearch) ?? plan.nodes.find(matchesSearch))}
        />
        <span class="va-requirement-kinds" role="group" aria-label="Filter by kind">
          {REQUIREMENT_KINDS.map((kind) => (
            <button
              key={kind}
              type="button"
              class="clickable-icon"
              data-kind={kind}
              title={KIND_NAMES[kind]}
              aria-pressed={kinds.includes(kind)}
              onClick={() => toggle(kind)}
            >
              {kind}
            </button>
          ))}
        </span>
      </Toolbar>
      <div ref={dragArea} class={`va-requirement-panes${reach ? " has-reach" : ""}`}>
        <PlanTree {...props} {...{ node, reach, passesFilter }} origin={current?.from} />
        <div ref={pane} class="va-requirement-pane">
          <header>
            {node && !focusOf(props) && (
              <IconButton icon="arrow-left" label="All requirements" onClick={() => select(host, plan, plan.project)} />
            )}
            <h2>{node ? `What binds ${node.title}` : "All requirements"}</h2>
            <span class="va-requirement-count">
              {
                new Set((node ? requirementEntries.filter(binds) : requirementEntries).map((each) => each.requirement))
                  .size
              }
            </span>
            <button type="button" aria-label="Add requirement" onClick={({ currentTarget }) => add(currentTarget)}>
              <Icon name="plus" />
              Add
            </button>
          </header>
          {entries.length > 0 ? (
            <RequirementList
              {...{ host, plan, entries, node, current, enforcement }}
              onActivate={({ key }) => setActiveKey(key)}
            />
          ) : matchesSearch && !node ? (
            <EmptyState
              icon="search"
              text="No requirement matches."
              action="Show everything"
              onAction={() => setState({ query: "", kinds: [] })}
            />
          ) : kinds.length > 0 ? (
            <EmptyState
              icon="list-filter"
              text="No requirement of this kind is here."
              action="Show all kinds"
              onAction={() => setState({ kinds: [] })}
            />
          ) : (
            <EmptyState
              icon="scale"
              text="A requirement is a rule or a decision. It binds its node and everything below, and agents get it with each task."
              action="Add a requirement"
              onAction={add}
            />
          )}
        </div>
        {reach && <ReachPanel {...{ host, plan, reach, node }} />}
      </div>
    </>
  );
}

/** The selected node and requirement. Selecting a requirement keeps the previous node, if the requirement covers it. */
function useSelectedScope(props: ViewProps): { node?: PlanNode; requirement?: Requirement } {
  const { host, plan } = props;
  const focus = focusOf(props);
  const selected = selectedIn(host, plan).at(-1);
  const lastNode = useRef<string | undefined>(undefined);
  const requirement = selected && REQUIREMENT.has(selected) ? selected : undefined;
  if (!requirement) lastNode.current = selected?.ref;
  const item = lastNode.current ? plan.byRef(lastNode.current) : undefined;
  const node = item && NODE.has(item) && (!focus || item.isWithin(focus)) ? item : undefined;
  const coversNode =
    !requirement || requirement.projectWide || requirement.targets.some((each) => node?.isWithin(each));
  return { node: (coversNode ? node : undefined) ?? focus, requirement };
}
