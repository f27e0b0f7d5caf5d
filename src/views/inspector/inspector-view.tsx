import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { DOC, LESSON, NODE, PROPOSAL, RELEASE, REQUIREMENT, type Item } from "../../domain/plan/item";
import { problemsIn } from "../../domain/problems";
import { IconButton } from "../controls/buttons";
import { select, selectedIn } from "../navigation/current-plan";
import type { ItemProps, ViewProps } from "../view";
import { ProblemCard } from "../waiting/problem-card";
import { ProposalCard, ProposalsFor } from "../waiting/proposal-card";
import { DocPanel } from "./doc-panel";
import { Heading } from "./heading";
import { LessonPanel } from "./lesson-panel";
import { NodePanel } from "./node-panel";
import { OtherPanel } from "./other-panel";
import { ProjectPanel } from "./project-panel";
import { ReleasePanel } from "./release-panel";
import { RequirementPanel } from "./requirement-panel";
import { UnsavedElsewhere } from "./unsaved-elsewhere";

const MAX_HISTORY = 50;

/** The selected note, or with none selected the project. */
export function InspectorView({ host, plan }: ViewProps): VNode {
  const item = selectedIn(host, plan).at(-1) ?? plan.project;
  const visited = useRef<string[]>([]);
  if (visited.current.at(-1) !== item.ref) visited.current = [...visited.current, item.ref].slice(-MAX_HISTORY);
  const previousIndex = visited.current.findLastIndex((ref) => ref !== item.ref && plan.byRef(ref));
  const goBack = (): void => {
    visited.current.length = previousIndex + 1;
    select(host, plan, plan.byRef(visited.current[previousIndex] as string) as Item);
  };
  const props = { host, plan, item };
  return (
    <div key={item.ref} class="va-inspector-content" data-type={item.note.type}>
      <Heading {...props}>
        {previousIndex >= 0 && <IconButton icon="arrow-left" label="Back" onClick={goBack} />}
      </Heading>
      <UnsavedElsewhere {...props} />
      <ProblemCard host={host} plan={plan} problems={problemsIn(plan, item)} />
      <ProposalsFor {...props} />
      <Panel {...props} />
    </div>
  );
}

function Panel({ host, plan, item }: ItemProps): VNode {
  const planProps = { host, plan };
  if (item === plan.project) return <ProjectPanel {...planProps} item={plan.project} />;
  if (NODE.has(item)) return <NodePanel {...planProps} item={item} />;
  if (REQUIREMENT.has(item)) return <RequirementPanel {...planProps} item={item} />;
  if (LESSON.has(item)) return <LessonPanel {...planProps} item={item} />;
  if (PROPOSAL.has(item)) return <ProposalCard {...planProps} item={item} untitled />;
  if (RELEASE.has(item)) return <ReleasePanel {...planProps} item={item} />;
  if (DOC.has(item)) return <DocPanel {...planProps} item={item} />;
  return <OtherPanel {...planProps} item={item} />;
}
