import type { VNode } from "preact";
import type { MenuPlace } from "../host";
import { Icon, type IconName } from "./icons";

interface IconButtonProps {
  readonly icon: IconName;
  readonly label: string;
  readonly pressed?: boolean;
  readonly onClick: (event: MouseEvent) => void;
}

export function IconButton({ icon, label, pressed, onClick }: IconButtonProps): VNode {
  return (
    <button
      type="button"
      class={`clickable-icon va-icon-button${pressed ? " is-active" : ""}`}
      aria-label={label}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

/** A filter or focus that is in force, which a click takes off. */
export function Chip({
  icon,
  text,
  label,
  onRemove,
}: {
  icon: IconName;
  text: string;
  label: string;
  onRemove: () => void;
}): VNode {
  return (
    <button type="button" class="clickable-icon is-active va-chip" aria-label={label} onClick={onRemove}>
      <Icon name={icon} />
      <span>{text}</span>
      <Icon name="x" />
    </button>
  );
}

interface EmptyStateProps {
  readonly icon: IconName;
  readonly text: string;
  readonly action?: string;
  readonly onAction?: (button: HTMLElement) => void;
}

/** What a view shows in place of nothing: what to do next, with the button for it. */
export function EmptyState({ icon, text, action, onAction }: EmptyStateProps): VNode {
  return (
    <div class="va-empty">
      <Icon name={icon} />
      <p>{text}</p>
      {action && (
        <button type="button" class="mod-cta" onClick={({ currentTarget }) => onAction?.(currentTarget)}>
          {action}
        </button>
      )}
    </div>
  );
}

/** At the pointer for a right click, and else below the element that was used. */
export function menuPlaceOf(event: Event): MenuPlace {
  const within = event.currentTarget as Element;
  const { clientX, clientY } = event as MouseEvent;
  const { left, bottom } = within.getBoundingClientRect();
  return event.type === "contextmenu" && clientX > 0
    ? { x: clientX, y: clientY, within }
    : { x: left, y: bottom, within };
}

/** For a button whose row moves away: the second half of a double click would land on the next row's. */
export function ignoringDoubleClick(act: () => unknown): (event: MouseEvent) => void {
  return ({ detail }) => void (detail < 2 && act());
}

export function ActionButton({ label, main, run }: { label: string; main?: boolean; run: () => unknown }): VNode {
  return (
    <button type="button" class={main ? "mod-cta" : undefined} onClick={ignoringDoubleClick(run)}>
      {label}
    </button>
  );
}
