import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { MenuPosition } from "../host";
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

/** Shows an active filter or focus. A click removes it. */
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
  readonly children?: ComponentChildren;
}

/** Fills an empty view: says what to do next, with a button for it. */
export function EmptyState({ icon, text, action, onAction, children }: EmptyStateProps): VNode {
  return (
    <div class="va-empty">
      <Icon name={icon} />
      <p>{text}</p>
      {children}
      {action && (
        <button type="button" class="mod-cta" onClick={({ currentTarget }) => onAction?.(currentTarget)}>
          {action}
        </button>
      )}
    </div>
  );
}

/** At the pointer for a right click, and otherwise below the element that handled the event. */
export function menuPositionOf(event: Event): MenuPosition {
  const within = event.currentTarget as Element;
  const { clientX, clientY } = event as MouseEvent;
  const { left, bottom } = within.getBoundingClientRect();
  return event.type === "contextmenu" && clientX > 0
    ? { x: clientX, y: clientY, within }
    : { x: left, y: bottom, within };
}

/** For a button that removes its row: the second click of a double click would hit the next row's button. */
export function ignoringDoubleClick(act: () => unknown): (event: MouseEvent) => void {
  return ({ detail }) => void (detail < 2 && act());
}

/** While `run` is under way, it shows that and takes no second press. */
export function ActionButton({ label, main, run }: { label: string; main?: boolean; run: () => unknown }): VNode {
  const [isBusy, setBusy] = useState(false);
  const act = async (): Promise<void> => {
    setBusy(true);
    await Promise.resolve(run()).finally(() => setBusy(false));
  };
  return (
    <button
      type="button"
      class={main ? "mod-cta" : undefined}
      aria-busy={isBusy}
      onClick={ignoringDoubleClick(() => isBusy || act())}
    >
      {label}
    </button>
  );
}
