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
  lesson: "lightbulb",
  proposal: "scale",
  release: "milestone",
  doc: "file-text",
  diagram: "blocks",
  workflow: "workflow",
  unreadable: "triangle-alert",
};

interface NoteLinkProps extends ItemProps {
  readonly noIcon?: boolean;
  /** Shown instead of the note's title. */
  readonly children?: ComponentChildren;
}

/** A link to a note. A click shows the note in the inspector, and Ctrl+click opens it. */
export function NoteLink({ host, plan, item, noIcon, children }: NoteLinkProps): VNode {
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
      {!noIcon && (NODE.has(item) ? <StatusMark status={item.status} /> : <Icon name={ICONS[item.note.type]} />)}
      <span>{children ?? item.title}</span>
    </button>
  );
}
