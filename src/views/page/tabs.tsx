import type { VNode } from "preact";
import { VIEWS } from "../catalog";
import { IconButton } from "../controls/buttons";
import { Icon } from "../controls/icons";
import type { ViewDefinition } from "../view";
import { toggleTheme } from "./theme";

interface TabsProps {
  readonly shown: readonly (ViewDefinition | undefined)[];
  readonly live: boolean;
  /** How many things wait on the person. */
  readonly waiting: number;
  readonly onChoose: (view: ViewDefinition) => void;
}

export function Tabs({ shown, live, waiting, onChoose }: TabsProps): VNode {
  return (
    <>
      <nav role="tablist" aria-label="Views">
        {VIEWS.filter(({ inSidebar }) => !inSidebar).map((view) => (
          <button
            type="button"
            role="tab"
            aria-label={view.showsWaitingCount && waiting > 0 ? `${view.title}, ${waiting} waiting on you` : view.title}
            aria-selected={shown.includes(view)}
            onClick={() => onChoose(view)}
          >
            <Icon name={view.icon} />
            <span>{view.title}</span> {view.showsWaitingCount && waiting > 0 && <b class="va-tab-count">{waiting}</b>}
          </button>
        ))}
      </nav>
      <IconButton icon="sun-moon" label="Light or dark" onClick={toggleTheme} />
      {VIEWS.filter(({ inSidebar }) => inSidebar).map((view) => (
        <IconButton icon={view.icon} label={view.title} pressed={shown.includes(view)} onClick={() => onChoose(view)} />
      ))}
      {!live && (
        <p class="va-offline" role="alert">
          Not connected. Start <code>vault-architect serve</code> again, and this page carries on with what you typed.
          If it prints another address, open that.
        </p>
      )}
    </>
  );
}
