import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { EmptyState, IconButton, menuPositionOf } from "../controls/buttons";
import { Icon } from "../controls/icons";
import { Toolbar } from "../controls/toolbar";
import type { MenuEntry } from "../host";
import type { ViewProps } from "../view";
import { PHASE_NAMES } from "./phase-steps";
import { askForWorkflow } from "./workflow-dialogs";
import { WorkflowPage } from "./workflow-page";

const EMPTY_TEXT =
  "A workflow takes a feature through research, an architecture and a plan to code, and back to you for approval.";

export function WorkflowView({ host, plan, state, setState }: ViewProps<{ workflow: string }>): VNode {
  const open = plan.workflows.filter(({ note }) => note.phase !== "done");
  const workflows = [...open, ...plan.workflows.filter(({ note }) => note.phase === "done")];
  // Keeps showing the same workflow when it is approved or another one starts, although the list's order changes.
  const last = useRef<string>(undefined);
  const withRef = (ref: string | undefined) => workflows.find((each) => each.ref === ref);
  const workflow = withRef(state.workflow) ?? withRef(last.current) ?? workflows[0];
  last.current = workflow?.ref;

  const start = (within: Element): void => void askForWorkflow(host, plan, within);
  const pick = (event: MouseEvent): void => {
    const entries = workflows.map((each): MenuEntry => ({
      title: `${each.title} · ${PHASE_NAMES[each.note.phase]}`,
      checked: each === workflow,
      section: each.note.phase === "done" ? "done" : "open",
      run: () => setState({ workflow: each.ref }),
    }));
    host.showMenu(entries, menuPositionOf(event));
  };
  return (
    <>
      <Toolbar host={host} plan={plan} state={state}>
        {workflow && (
          <>
            <button type="button" class="va-project" aria-haspopup="menu" onClick={pick}>
              <span>{workflow.title}</span>
              <Icon name="chevron-down" />
            </button>
            <span class="va-spacer" />
            <IconButton icon="file-text" label="Open note" onClick={(event) => host.openNote(workflow.path, event)} />
            <IconButton icon="plus" label="Start a workflow" onClick={(event) => start(menuPositionOf(event).within)} />
          </>
        )}
      </Toolbar>
      {workflow ? (
        <div key={workflow.id} class="va-workflow-scroller">
          <WorkflowPage host={host} plan={plan} workflow={workflow} />
        </div>
      ) : (
        <EmptyState icon="workflow" text={EMPTY_TEXT} action="Start a workflow" onAction={start} />
      )}
    </>
  );
}
