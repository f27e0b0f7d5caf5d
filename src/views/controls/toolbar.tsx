import type { ComponentChildren, VNode } from "preact";
import { problemsOf } from "../../domain/problems";
import { count } from "../../operations/text-format";
import { undoEntries } from "../actions/undo";
import { askForProject } from "../first-run";
import type { MenuEntry } from "../host";
import { SyncButton } from "../sharing/sync-button";
import type { ViewProps } from "../view";
import { IconButton, menuPositionOf } from "./buttons";
import { Icon } from "./icons";

type ToolbarProps = Pick<ViewProps, "host" | "plan" | "state"> & { readonly children?: ComponentChildren };

/** A view's top row: the project picker, Undo and Redo, the view's own controls, and the count of problems. */
export function Toolbar({ host, plan, state, children }: ToolbarProps): VNode | null {
  if (state.embedded) return null;
  const problems = problemsOf(plan).length;
  const pickProject = (event: MouseEvent): void => {
    const place = menuPositionOf(event);
    const projects = host.index.plans.map(({ project, folder }): MenuEntry => ({
      title: project.title,
      checked: folder === plan.folder,
      run: () => host.selection.select(folder, []),
    }));
    host.showMenu(
      [
        ...projects,
        { title: "New project…", icon: "folder-plus", section: "new", run: () => askForProject(host, place.within) },
      ],
      place,
    );
  };
  return (
    <div class="va-toolbar">
      <button type="button" class="va-project" aria-haspopup="menu" onClick={pickProject}>
        <span>{plan.project.title}</span>
        <Icon name="chevron-down" />
      </button>
      <span class="va-tools">
        {undoEntries({ host, plan }).map(({ title, icon, run }) => (
          <IconButton key={title} icon={icon} label={title} onClick={run} />
        ))}
      </span>
      {children}
      <SyncButton host={host} plan={plan} />
      {problems > 0 && (
        <button type="button" class="va-problems" onClick={() => host.openView("activity")}>
          <Icon name="triangle-alert" />
          {count(problems, "problem")}
        </button>
      )}
    </div>
  );
}
