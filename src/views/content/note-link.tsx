import type { ComponentChildren, VNode } from "preact";
import { NODE, type Item } from "../../domain/plan/item";
import { Icon, type IconName } from "../controls/icons";
import { select } from "../navigation/current-plan";
import type { ItemProps } from "../view";
import { StatusMark } from "./status";

const ICONS: Record<Item["note"]["type"], IconName> = {
  node: "circle",
  project: "folder",
  requirement: "scale",
  release: "milestone",
  doc: "file-text",
  diagram: "blocks",
  workflow: "workflow",
  unreadable: "triangle-alert",
};

interface NoteLinkProps extends ItemProps {
  /** Without its icon. */
  readonly bare?: boolean;
  /** In place of the title. */
  readonly children?: ComponentChildren;
}

/** A note's title, which shows it in the inspector. With Ctrl it opens the note itself. */
export function NoteLink({ host, plan, item, bare, children }: NoteLinkProps): VNode {
  const show = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey) return host.openNote(item.path, event);
    select(host, plan, item);
    if (!(event.currentTarget as Element).closest(".va-inspector")) host.openView("inspector");
  };
  return (
    <button
      type="button"
      class="va-plain va-note-link"
      onClick={show}
      onMouseOver={(event) => host.previewNote?.(item.path, event, event.currentTarget)}
    >
      {!bare && (NODE.has(item) ? <StatusMark status={item.status} /> : <Icon name={ICONS[item.note.type]} />)}
      <span>{children ?? item.title}</span>
    </button>
  );
}
