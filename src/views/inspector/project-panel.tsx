import type { VNode } from "preact";
import { bodyOf } from "../../domain/note";
import type { Project } from "../../domain/plan/item";
import { statisticsOf } from "../../domain/statistics";
import { updateDoc } from "../../operations/documents/update-doc";
import { updateProject } from "../../operations/project/update-project";
import { askForNode } from "../actions/node-dialogs";
import { tryOperation } from "../actions/run-operation";
import { ChecksSection } from "../checks/checks-section";
import { ProgressBar } from "../content/status";
import type { ItemProps } from "../view";
import { DocumentsSection } from "./documents-section";
import { LessonsSection } from "./lessons-section";
import { LineField } from "./line-field";
import { LinkSection } from "./link-section";
import { MenuProperty, Property } from "./properties";
import { RequirementsSection } from "./requirements-section";
import { TextSection } from "./text-section";

const reviewLabel = (review: boolean): string => (review ? "You accept all work" : "Only when an agent asks");

export function ProjectPanel(props: ItemProps<Project>): VNode {
  const { host, plan, item } = props;
  const { note } = item;
  const reviews = [true, false].map((review) => ({
    title: reviewLabel(review),
    checked: review === note.review,
    run: () => tryOperation(host, plan, updateProject, { review }),
  }));
  return (
    <>
      <dl class="va-properties">
        <Property name="Progress">
          <span class="va-value">
            <ProgressBar {...statisticsOf(plan).overall} />
          </span>
        </Property>
        <Property name="Levels">
          <span class="va-value">{plan.levels.join(" › ")}</span>
        </Property>
        <MenuProperty name="Review" open={(place) => host.showMenu(reviews, place)}>
          {reviewLabel(note.review)}
        </MenuProperty>
        <Property name="Code">
          <LineField
            {...props}
            label="Code"
            placeholder="The path to the repository"
            value={note.repo ?? ""}
            save={(repo) => tryOperation(host, plan, updateProject, { repo })}
          />
        </Property>
      </dl>
      <TextSection
        {...props}
        title="Description"
        text={bodyOf(note)}
        save={(text) => tryOperation(host, plan, updateDoc, { doc: item.ref, ...text })}
      />
      <LinkSection
        {...props}
        title="Work"
        items={plan.roots}
        add={{ label: "Add a node", run: (within) => askForNode(host, plan, within, {}) }}
      />
      <LinkSection {...props} title="Releases" items={plan.releases} />
      <ChecksSection {...props} />
      <RequirementsSection {...props} />
      <LessonsSection {...props} />
      <DocumentsSection {...props} />
    </>
  );
}
