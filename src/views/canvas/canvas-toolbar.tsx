import type { ComponentChildren, VNode } from "preact";
import type { Plan } from "../../domain/plan/plan";
import { STATUSES, type Status } from "../../domain/vocabulary";
import { STATUS_STYLES } from "../content/status";
import { Chip, IconButton, menuPositionOf } from "../controls/buttons";
import type { IconName } from "../controls/icons";
import { Toolbar } from "../controls/toolbar";
import type { MenuEntry, MenuPosition } from "../host";
import { ZOOM_STEP } from "../input/keys";
import { displayOptionEntries, foldEntries } from "../navigation/display-options";
import { FocusChip } from "../navigation/focus";
import { SearchBox } from "../navigation/search";
import type { CanvasContext } from "./canvas-context";
import { exportPicture } from "./export-picture";
import { chosenFacets, FACETS, type Facet } from "./filter";
import { fit, zoomBy } from "./pan-zoom";

const FACET_STYLES: Record<Facet, { title: string; icon: IconName }> = {
  status: { title: "Status", icon: "circle-check" },
  release: { title: "Release", icon: "milestone" },
  tag: { title: "Tag", icon: "tag" },
  assignee: { title: "Assignee", icon: "user" },
};

interface CanvasToolbarProps {
  readonly canvas: CanvasContext;
  /** Extra entries for the "More" menu. */
  readonly entries?: readonly MenuEntry[];
  /** Shown next to the project's name. */
  readonly status?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function CanvasToolbar({ canvas, entries = [], status, children }: CanvasToolbarProps): VNode {
  const { host, plan, state, setState, tree, scene, viewport } = canvas;
  const { filter = {} } = state;
  const { graph } = viewport;
  const more: MenuEntry[] = [
    ...foldEntries((folded) => tree.foldAll(folded)),
    { title: "Zoom in", icon: "zoom-in", section: "zoom", run: () => graph && zoomBy(graph, ZOOM_STEP) },
    { title: "Zoom out", icon: "zoom-out", section: "zoom", run: () => graph && zoomBy(graph, 1 / ZOOM_STEP) },
    { title: "Export as PNG", icon: "download", section: "export", run: () => exportPicture(canvas) },
    ...entries,
  ];
  return (
    <Toolbar host={host} plan={plan} state={state}>
      <FocusChip {...{ plan, state, setState }} />
      {chosenFacets(filter).map((facet) => (
        <Chip
          key={facet}
          icon={FACET_STYLES[facet].icon}
          text={filter[facet]?.map((value) => labelOf(plan, facet, value)).join(", ") ?? ""}
          label={`Clear the ${facet} filter`}
          onRemove={() => setState({ filter: { ...filter, [facet]: [] } })}
        />
      ))}
      {status}
      <span class="va-spacer" />
      <SearchBox {...canvas} firstFound={() => scene.boxes.find((box) => box.node && !box.isContext)?.node} />
      <span class="va-tools">
        <IconButton
          icon="list-filter"
          label="Filter"
          pressed={state.hidesDone || state.showsShipped}
          onClick={(event) => showFilters(canvas, menuPositionOf(event))}
        />
        {children}
        <IconButton icon="maximize" label="Zoom to fit" onClick={() => graph && fit(graph, scene)} />
        <IconButton icon="ellipsis" label="More" onClick={(event) => host.showMenu(more, menuPositionOf(event))} />
      </span>
    </Toolbar>
  );
}

function showFilters({ host, plan, state, setState }: CanvasContext, place: MenuPosition): void {
  const { filter = {} } = state;
  const facets = (Object.keys(FACETS) as Facet[]).flatMap((facet): MenuEntry[] => {
    const chosen = filter[facet] ?? [];
    const entries = valuesOf(plan, facet).map((value) => ({
      title: labelOf(plan, facet, value),
      checked: chosen.includes(value),
      run() {
        const values = chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value];
        setState({ filter: { ...filter, [facet]: values } });
      },
    }));
    const { title, icon } = FACET_STYLES[facet];
    return entries.length > 0
      ? [{ title: `${title}…`, icon, section: "by", run: () => host.showMenu(entries, place) }]
      : [];
  });
  host.showMenu([...facets, ...displayOptionEntries(state, setState)], place);
}

function valuesOf(plan: Plan, facet: Facet): readonly string[] {
  if (facet === "status") return STATUSES;
  if (facet === "release") return [...plan.releases.map(({ ref }) => ref), "none"];
  return [...new Set(plan.nodes.flatMap(FACETS[facet]))].sort();
}

function labelOf(plan: Plan, facet: Facet, value: string): string {
  if (facet === "status") return STATUS_STYLES[value as Status].label;
  if (facet === "release") return value === "none" ? "Unplanned" : (plan.byRef(value)?.title ?? "A deleted release");
  return value;
}
