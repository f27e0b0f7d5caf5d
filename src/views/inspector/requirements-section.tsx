import type { VNode } from "preact";
import { binds, inheritedBy } from "../../domain/inheritance";
import { NODE } from "../../domain/plan/item";
import { joinFacts } from "../../operations/text-format";
import { askForRequirement } from "../actions/requirement-dialog";
import { requirementExcerpt } from "../content/excerpt";
import { NoteLink } from "../content/note-link";
import { IconButton } from "../controls/buttons";
import { TruncatedList, Section } from "../controls/sections";
import type { ItemProps } from "../view";

/** The requirements that apply to a node or the project, and where each is inherited from. */
export function RequirementsSection({ host, plan, item }: ItemProps): VNode {
  const node = NODE.has(item) ? item : undefined;
  const inherited = inheritedBy(plan, node).filter(({ requirement }) => requirement.note.status !== "retired");
  const add = (event: MouseEvent): unknown =>
    askForRequirement(host, plan, event.currentTarget as Element, node ? [node] : []);
  return (
    <Section
      title="Requirements"
      count={inherited.filter(binds).length}
      actions={<IconButton icon="plus" label="Add a requirement" onClick={add} />}
    >
      <TruncatedList items={inherited}>
        {({ requirement, from, replacedBy, exceptions }) => (
          <div key={requirement.ref} class={`va-inherited${replacedBy ? " is-replaced" : ""}`}>
            <div class="va-row">
              <NoteLink host={host} plan={plan} item={requirement} />
              <small>
                {joinFacts(
                  requirement.note.status === "proposed" && "proposed",
                  requirement.note.kind,
                  from !== node && (from ?? plan.project).title,
                )}
              </small>
            </div>
            <p>{requirementExcerpt({ requirement, from, replacedBy, exceptions })}</p>
          </div>
        )}
      </TruncatedList>
    </Section>
  );
}
