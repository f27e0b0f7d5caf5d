import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SCHEME_LEVELS } from "../domain/vocabulary";
import { createProject } from "../operations/project/create-project";
import { listProjects } from "../operations/project/list-projects";
import type { MissingPlan } from "../operations/session";
import { EmptyState } from "./controls/buttons";
import { showForm } from "./controls/dialog";
import type { Host } from "./host";

export function FirstRun({ host, inSidebar }: { host: Host; inSidebar?: boolean }): VNode {
  if (inSidebar)
    return <EmptyState icon="panel-right" text="Once there is a project, what you select in it is shown here." />;
  return <NoProject host={host} />;
}

function NoProject({ host }: { host: Host }): VNode | null {
  const [answer, setAnswer] = useState<{ missing?: MissingPlan }>();
  useEffect(() => void host.run(listProjects, {}).then(setAnswer, () => setAnswer({})), [host]);
  // Until it is known, a new project must not be offered in a lost one's place.
  if (!answer) return null;
  const { missing } = answer;
  if (missing)
    return (
      <EmptyState icon="triangle-alert" text={[missing.cause, missing.advice].join(" ")}>
        {missing.command && <code>{missing.command}</code>}
        {missing.nextStep && <p>{missing.nextStep}</p>}
        <button type="button" onClick={({ currentTarget }) => void askForProject(host, currentTarget)}>
          Start a new plan instead
        </button>
      </EmptyState>
    );
  return (
    <EmptyState
      icon="network"
      text="There is no project in this vault yet. A project is a folder of notes: its work, releases and decisions."
      action="Create a project"
      onAction={(within) => void askForProject(host, within)}
    />
  );
}

export function askForProject(host: Host, within: Element): Promise<boolean> {
  const schemes = ["agile", "safe", "simple"] as const;
  const options = schemes.map((scheme) => ({ value: scheme, label: SCHEME_LEVELS[scheme].join(" › ") }));
  return showForm(within, {
    title: "New project",
    action: "Create",
    fields: { title: { label: "Name" }, scheme: { label: "Levels", options } },
    async submit({ title, scheme }) {
      const { id } = await host.run(createProject, { title, scheme: schemes.find((each) => each === scheme) });
      const plan = host.index.plans.find(({ project }) => project.id === id);
      if (plan) host.selection.select(plan.folder, []);
    },
  });
}
