import type { VNode } from "preact";
import { groupBy } from "../domain/multimap";
import { nameOf } from "../domain/paths";
import type { PlanNode } from "../domain/plan/node";
import type { Plan } from "../domain/plan/plan";
import { messageForPerson } from "../domain/refusal";
import { applyDiagram, type AppliedDiagram } from "../operations/canvas/apply-diagram";
import { listCanvases } from "../operations/canvas/list-canvases";
import { count, type Truncated } from "../operations/text-format";
import { runOperation, tryOperation } from "./actions/run-operation";
import { showForm } from "./controls/dialog";
import type { Host } from "./host";

/**
 * Shows what a canvas would add to the plan, and adds it if the person agrees. `canvas` is its path, or the ref of a
 * diagram that embeds it; without one, the person picks.
 */
export async function askToApplyCanvas(
  host: Host,
  plan: Plan,
  within: Element,
  { canvas, parent }: { canvas?: string; parent?: PlanNode } = {},
): Promise<boolean> {
  const diagram = canvas ?? (await pickCanvas(host, plan, within));
  if (diagram === undefined) return false;
  // Not through `runOperation`, which would repeat the preview's title hints as notices.
  const input = { diagram, parent: parent?.ref, pid: plan.project.path };
  const preview = await host
    .run(applyDiagram, { ...input, preview: true })
    .catch((error: unknown) => void host.notify(messageForPerson(error)));
  if (!preview) return false;
  const addsAnything = preview.created.total + preview.dependencies.total > 0;
  return showForm(within, {
    title: `Apply ${plan.byRef(diagram)?.title ?? nameOf(diagram)}`,
    text: <Preview {...preview} />,
    action: addsAnything ? "Apply" : "OK",
    async submit() {
      if (addsAnything) host.notify(`Added ${describeAdditions(await runOperation(host, plan, applyDiagram, input))}.`);
    },
  });
}

async function pickCanvas(host: Host, plan: Plan, within: Element): Promise<string | undefined> {
  const paths = (await tryOperation(host, plan, listCanvases, {}))?.paths;
  if (paths?.length === 0) host.notify("There is no canvas in this vault. Draw one in Obsidian first.");
  if (!paths || paths.length < 2) return paths?.[0];
  let picked: string | undefined;
  await showForm(within, {
    title: "Add from a canvas",
    action: "Preview",
    fields: { path: { label: "Canvas", options: paths.map((path) => ({ value: path, label: path })) } },
    submit: ({ path }) => (picked = path),
  });
  return picked;
}

function describeAdditions({ created, dependencies }: AppliedDiagram): string {
  return `${count(created.total, "node")} and ${count(dependencies.total, "dependency", "dependencies")}`;
}

function Preview(preview: AppliedDiagram): VNode {
  const { created, dependencies, matched, remarks, hints } = preview;
  return (
    <div class="va-canvas-preview">
      <p>
        {created.total + dependencies.total > 0
          ? `This adds ${describeAdditions(preview)}. Nothing is moved, renamed or removed.`
          : "Everything on this canvas is already in the plan."}
      </p>
      <PreviewList heading="New nodes" list={created}>
        {({ title, level, depth, under }) => (
          <li style={{ "--va-depth": depth }}>
            {title} <small>{under ? `${level} in ${under}` : level}</small>
          </li>
        )}
      </PreviewList>
      <PreviewList heading="New dependencies" list={dependencies}>
        {({ node, on }) => (
          <li>
            {node} <small>depends on</small> {on}
          </li>
        )}
      </PreviewList>
      <PreviewList heading="Already in the plan" list={matched}>
        {({ title }) => <li>{title}</li>}
      </PreviewList>
      {[...groupBy(remarks.first, ({ what }) => what)].map(([what, first]) => (
        <PreviewList heading={what} list={{ first, total: first.length }}>
          {({ item }) => <li>{item}</li>}
        </PreviewList>
      ))}
      <PreviewList heading="Titles read best as things" list={{ first: hints, total: hints.length }}>
        {(hint) => <li>{hint}</li>}
      </PreviewList>
    </div>
  );
}

function PreviewList<T>(props: { heading: string; list: Truncated<T>; children: (value: T) => VNode }): VNode | null {
  const { total, first } = props.list;
  return total === 0 ? null : (
    <>
      <h3>{props.heading}</h3>
      <ul>
        {first.map(props.children)}
        {total > first.length && <li>and {total - first.length} more</li>}
      </ul>
    </>
  );
}
