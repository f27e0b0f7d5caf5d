import type { ComponentChildren, VNode } from "preact";
import { DOC, NODE, RELEASE, REQUIREMENT } from "../../domain/plan/item";
import { updateDoc } from "../../operations/documents/update-doc";
import { updateNode } from "../../operations/hierarchy/update-node";
import { planRelease } from "../../operations/releases/plan-release";
import { updateRequirement } from "../../operations/requirements/update-requirement";
import type { MenuEntry, MenuPlace } from "../host";
import { IconButton, placeOf } from "../kit/controls";
import { edit } from "../kit/edit";
import { showNodeMenu, subjectOf } from "../kit/node-actions";
import { confirmDeleteNote } from "../kit/note-edits";
import { NoteLink } from "../kit/note-link";
import type { Shown } from "../kit/shown";
import { LineField } from "./line-field";

/** Where the note is, its menu and its title. `children` go before the path. */
export function Heading({ children, ...shown }: Shown & { children: ComponentChildren }): VNode {
  const { host, plan, item } = shown;
  const above = item === plan.project ? [] : [plan.project, ...(NODE.has(item) ? item.ancestors.reverse() : [])];
  const rename = renamerOf(shown);
  return (
    <header class="va-heading">
      <div class="va-row">
        {children}
        <nav aria-label="Path">
          {above.map((each) => (
            <NoteLink key={each.ref} host={host} plan={plan} item={each} bare />
          ))}
          {above.length === 0 && "Project"}
        </nav>
        <IconButton icon="ellipsis" label="More" onClick={(event) => showMenu(shown, placeOf(event))} />
      </div>
      <h2>{rename ? <LineField {...shown} label="Title" value={item.title} save={rename} /> : item.title}</h2>
    </header>
  );
}

function renamerOf({ host, plan, item }: Shown): ((title: string) => Promise<unknown>) | undefined {
  const { ref } = item;
  if (NODE.has(item)) return (title) => edit(host, plan, updateNode, { node: ref, title });
  if (REQUIREMENT.has(item)) return (title) => edit(host, plan, updateRequirement, { requirement: ref, title });
  if (RELEASE.has(item)) return (rename) => edit(host, plan, planRelease, { title: ref, rename });
  if (DOC.has(item)) return (title) => edit(host, plan, updateDoc, { doc: ref, title });
  return undefined;
}

function showMenu({ host, plan, item }: Shown, place: MenuPlace): void {
  if (NODE.has(item)) return showNodeMenu(subjectOf(host, plan, item, place));
  const open: MenuEntry = { title: "Open note", icon: "file-text", run: () => host.openNote(item.path) };
  const remove: MenuEntry = {
    title: "Delete…",
    icon: "trash-2",
    section: "danger",
    run: () => confirmDeleteNote({ host, plan }, place.within, item),
  };
  host.showMenu(item === plan.project ? [open] : [open, remove], place);
}
