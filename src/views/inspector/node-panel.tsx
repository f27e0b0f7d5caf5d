import type { VNode } from "preact";
import { isTentative } from "../../domain/life-cycle/status-traits";
import { bodyOf } from "../../domain/note";
import { NODE } from "../../domain/plan/item";
import { levelBelow, type PlanNode } from "../../domain/plan/node";
import { byPath } from "../../domain/plan/order";
import { flagsOn } from "../../domain/recheck";
import { descriptionIn } from "../../notes/log";
import { setDependencies } from "../../operations/hierarchy/set-dependencies";
import { updateNode } from "../../operations/hierarchy/update-node";
import { actionTarget } from "../actions/action-target";
import { askForNode, pickDependency } from "../actions/node-dialogs";
import { tryOperation } from "../actions/run-operation";
import { ChecksSection } from "../checks/checks-section";
import type { ItemProps } from "../view";
import { DraftCard, QuestionCard, ReviewCard } from "../waiting/node-cards";
import { FlagsCard } from "../waiting/requirement-cards";
import { DocumentsSection } from "./documents-section";
import { LessonsSection } from "./lessons-section";
import { LinkSection } from "./link-section";
import { LogSection } from "./log-section";
import { NodeProperties } from "./node-properties";
import { RequirementsSection } from "./requirements-section";
import { TextSection } from "./text-section";

export function NodePanel(props: ItemProps<PlanNode>): VNode {
  const { host, plan, item: node } = props;
  const flags = flagsOn(plan, node);
  const brokenDependencies = node.note.dependsOn.filter(
    (target) => !plan.names.linked(target, node.path, NODE).some((each) => node.dependsOn.includes(each)),
  );
  const removeDependency = (name: string): unknown =>
    tryOperation(host, plan, setDependencies, { node: node.ref, remove: [name] });
  return (
    <>
      <NodeProperties {...props} />
      {node.status === "blocked" && <QuestionCard {...props} untitled />}
      {node.status === "in-review" && <ReviewCard {...props} untitled />}
      {isTentative(node.status) && <DraftCard {...props} untitled />}
      {flags.length > 0 && <FlagsCard {...props} flags={flags} untitled />}
      <TextSection
        {...props}
        title="Description"
        text={descriptionIn(bodyOf(node.note))}
        save={(text) => tryOperation(host, plan, updateNode, { node: node.ref, ...text })}
      />
      <ChecksSection {...props} />
      <LinkSection
        {...props}
        title="Children"
        items={node.children}
        add={{
          label: `Add ${levelBelow(plan.levels, node)}`,
          run: (within) => askForNode(host, plan, within, { parent: node }),
        }}
      />
      <LinkSection
        {...props}
        title="Depends on"
        items={node.dependsOn}
        add={{
          label: "Add a dependency",
          run: (within) => pickDependency(actionTarget(host, plan, node, { x: 0, y: 0, within })),
        }}
        remove={({ ref }) => removeDependency(ref)}
        broken={{ targets: brokenDependencies, remove: removeDependency }}
      />
      <LinkSection {...props} title="Needed by" items={node.dependants} />
      <LinkSection
        {...props}
        title="Found in"
        items={node.foundIn ? [node.foundIn] : []}
        remove={() => tryOperation(host, plan, updateNode, { node: node.ref, found_in: "" })}
      />
      <LinkSection {...props} title="Bugs found in it" items={[...node.bugs].sort(byPath)} />
      <RequirementsSection {...props} />
      <LessonsSection {...props} />
      <DocumentsSection {...props} />
      <LogSection {...props} />
    </>
  );
}
