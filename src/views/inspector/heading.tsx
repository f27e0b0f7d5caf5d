import type { ComponentChildren, VNode } from "preact";
import { DOC, LESSON, NODE, RELEASE, REQUIREMENT } from "../../domain/plan/item";
import { updateDoc } from "../../operations/documents/update-doc";
import { updateNode } from "../../operations/hierarchy/update-node";
import { planRelease } from "../../operations/releases/plan-release";
import { updateRequirement } from "../../operations/requirements/update-requirement";
import { actionTarget } from "../actions/action-target";
import { showNodeMenu } from "../actions/node-actions";
import { confirmDeleteNote } from "../actions/note-edits";
import { tryOperation } from "../actions/run-operation";
import { undoEntries } from "../actions/undo";
import { NoteLink } from "../content/note-link";
import { IconButton, menuPositionOf } from "../controls/buttons";
import type { MenuEntry, MenuPosition } from "../host";
import type { ItemProps } from "../view";
import { LineField } from "./line-field";

/** The note's breadcrumbs, menu and title. `children` go before the breadcrumbs. */
export function Heading({ children, ...props }: ItemProps & { children: ComponentChildren }): VNode {
  const { host, plan, item } = props;
  const above = item === plan.project ? [] : [plan.project, ...(NODE.has(item) ? item.ancestors.reverse() : [])];
  const rename = renameHandlerFor(props);
  return (
    <header class="va-heading">
      <div class="va-row">
        {children}
        <nav aria-label="Path">
          {above.map((each) => (
            <NoteLink key={each.ref} host={host} plan={plan} item={each} noIcon />
          ))}
          {above.length === 0 && "Project"}
        </nav>
        <IconButton icon="ellipsis" label="More" onClick={(event) => showMenu(props, menuPositionOf(event))} />
      </div>
      <h2>{rename ? <LineField {...props} label="Title" value={item.title} save={rename} /> : item.title}</h2>
    </header>
  );
}

function renameHandlerFor({ host, plan, item }: ItemProps): ((title: string) => Promise<unknown>) | undefined {
  const { ref } = item;
  if (NODE.has(item)) return (title) => tryOperation(host, plan, updateNode, { node: ref, title });
  if (REQUIREMENT.has(item)) return (title) => tryOperation(host, plan, updateRequirement, { requirement: ref, title });
  if (RELEASE.has(item)) return (rename) => tryOperation(host, plan, planRelease, { title: ref, rename });
  if (DOC.has(item) || LESSON.has(item)) return (title) => tryOperation(host, plan, updateDoc, { doc: ref, title });
  return undefined;
}

function showMenu({ host, plan, item }: ItemProps, place: MenuPosition): void {
  if (NODE.has(item)) return showNodeMenu(actionTarget(host, plan, item, place), undoEntries({ host, plan }));
  const open: MenuEntry = { title: "Open note", icon: "file-text", run: () => host.openNote(item.path) };
  const remove: MenuEntry = {
    title: "Delete…",
    icon: "trash-2",
    section: "danger",
    run: () => confirmDeleteNote({ host, plan }, place.within, item),
  };
  host.showMenu([open, ...undoEntries({ host, plan }), ...(item === plan.project ? [] : [remove])], place);
}
