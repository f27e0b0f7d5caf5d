import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { DOC, NODE, RELEASE, REQUIREMENT, type Item } from "../../domain/plan/item";
import { problemsIn } from "../../domain/problems";
import { IconButton } from "../controls/buttons";
import { select, selectedIn } from "../navigation/current-plan";
import type { ItemProps, ViewProps } from "../view";
import { ProblemCard } from "../waiting/problem-card";
import { DocPanel } from "./doc-panel";
import { Heading } from "./heading";
import { NodePanel } from "./node-panel";
import { OtherPanel } from "./other-panel";
import { ProjectPanel } from "./project-panel";
import { ReleasePanel } from "./release-panel";
import { RequirementPanel } from "./requirement-panel";
import { UnsavedElsewhere } from "./unsaved-elsewhere";

const MOST_STEPS_BACK = 50;

/** The selected note, or with none selected the project. */
export function InspectorView({ host, plan }: ViewProps): VNode {
  const item = selectedIn(host, plan).at(-1) ?? plan.project;
  const trail = useRef<string[]>([]);
  if (trail.current.at(-1) !== item.ref) trail.current = [...trail.current, item.ref].slice(-MOST_STEPS_BACK);
  const backAt = trail.current.findLastIndex((ref) => ref !== item.ref && plan.byRef(ref));
  const goBack = (): void => {
    trail.current.length = backAt + 1;
    select(host, plan, plan.byRef(trail.current[backAt] as string) as Item);
  };
  const shown = { host, plan, item };
  return (
    <div key={item.ref} class="va-inspected" data-type={item.note.type}>
      <Heading {...shown}>{backAt >= 0 && <IconButton icon="arrow-left" label="Back" onClick={goBack} />}</Heading>
      <UnsavedElsewhere {...shown} />
      <ProblemCard host={host} plan={plan} problems={problemsIn(plan, item)} />
      <Panel {...shown} />
    </div>
  );
}

function Panel({ host, plan, item }: ItemProps): VNode {
  const around = { host, plan };
  if (item === plan.project) return <ProjectPanel {...around} item={plan.project} />;
  if (NODE.has(item)) return <NodePanel {...around} item={item} />;
  if (REQUIREMENT.has(item)) return <RequirementPanel {...around} item={item} />;
  if (RELEASE.has(item)) return <ReleasePanel {...around} item={item} />;
  if (DOC.has(item)) return <DocPanel {...around} item={item} />;
  return <OtherPanel {...around} item={item} />;
}
