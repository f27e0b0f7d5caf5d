import type { VNode } from "preact";
import { VIEWS } from "../catalog";
import { IconButton } from "../controls/buttons";
import { Icon } from "../controls/icons";
import type { ViewDefinition } from "../view";
import { toggleTheme } from "./theme";

interface TabsProps {
  readonly shown: readonly (ViewDefinition | undefined)[];
  readonly live: boolean;
  readonly onChoose: (view: ViewDefinition) => void;
}

export function Tabs({ shown, live, onChoose }: TabsProps): VNode {
  return (
    <>
      <nav role="tablist" aria-label="Views">
        {VIEWS.filter(({ inSidebar }) => !inSidebar).map((view) => (
          <button
            type="button"
            role="tab"
            aria-label={view.title}
            aria-selected={shown.includes(view)}
            onClick={() => onChoose(view)}
          >
            <Icon name={view.icon} />
            <span>{view.title}</span>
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
