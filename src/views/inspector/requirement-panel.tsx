import type { VNode } from "preact";
import { bodyOf } from "../../domain/note";
import type { Requirement } from "../../domain/plan/item";
import { flaggedByRequirement } from "../../domain/recheck";
import { REQUIREMENT_KINDS, REQUIREMENT_STATUSES } from "../../domain/vocabulary";
import type { InputOf } from "../../operations/operation";
import { updateRequirement } from "../../operations/requirements/update-requirement";
import { capitalised } from "../../operations/text-format";
import { canRewriteLinks } from "../actions/note-edits";
import { KIND_NAMES } from "../actions/requirement-dialog";
import { tryOperation } from "../actions/run-operation";
import { ChecksSection } from "../checks/checks-section";
import { showPicker } from "../controls/picker";
import type { ItemProps } from "../view";
import { ProposedRequirementCard, RecheckCard } from "../waiting/requirement-cards";
import { LineField, ListField } from "./line-field";
import { LinkSection } from "./link-section";
import { MenuProperty, Property } from "./properties";
import { TargetsSection } from "./targets-section";
import { TextSection } from "./text-section";

export function RequirementPanel(props: ItemProps<Requirement>): VNode {
  const { host, plan, item } = props;
  const { note } = item;
  const update = (changes: Partial<InputOf<typeof updateRequirement>>): Promise<unknown> =>
    tryOperation(host, plan, updateRequirement, { requirement: item.ref, ...changes });
  const kinds = REQUIREMENT_KINDS.map((kind) => ({
    title: KIND_NAMES[kind],
    checked: kind === note.kind,
    run: () => update({ kind }),
  }));
  const statuses = REQUIREMENT_STATUSES.map((status) => ({
    title: capitalised(status),
    checked: status === note.status,
    run: () => update({ status }),
  }));
  const supersede = (older: readonly Requirement[]): unknown =>
    canRewriteLinks(host, item, "supersedes", item.supersedes) && update({ supersedes: older.map(({ ref }) => ref) });
  const pickOlder = async (within: Element): Promise<void> => {
    const others = plan.requirements.filter((each) => each !== item && !item.supersedes.includes(each));
    const older = await showPicker(within, `${item.title} replaces`, others);
    if (older) supersede([...item.supersedes, older]);
  };
  const flagged = flaggedByRequirement(plan).get(item);
  return (
    <>
      <dl class="va-properties">
        <MenuProperty name="Kind" open={(place) => host.showMenu(kinds, place)}>
          {KIND_NAMES[note.kind]} <small>{note.kind}</small>
        </MenuProperty>
        <MenuProperty name="Status" open={(place) => host.showMenu(statuses, place)}>
          {capitalised(note.status)}
        </MenuProperty>
        <Property name="Files">
          <ListField
            {...props}
            label="Files"
            placeholder="All"
            values={note.files}
            separator=";"
            save={(files) => update({ files })}
          />
        </Property>
        <Property name="Keywords">
          <LineField
            {...props}
            label="Keywords"
            value={note.keywords ?? ""}
            save={(keywords) => update({ keywords })}
          />
        </Property>
      </dl>
      {note.status === "proposed" && <ProposedRequirementCard {...props} untitled />}
      {flagged && <RecheckCard {...props} nodes={flagged} untitled />}
      <TextSection {...props} title="Rule" text={bodyOf(note)} save={update} />
      <ChecksSection {...props} />
      <TargetsSection {...props} title="Applies to" save={(refs) => update({ applies_to: refs })} />
      <LinkSection
        {...props}
        title="Replaces"
        items={item.supersedes}
        add={{ label: "Replace a requirement", run: pickOlder }}
        remove={(older) => supersede(item.supersedes.filter((each) => each !== older))}
      />
      <LinkSection
        {...props}
        title="Replaced by"
        items={plan.requirements.filter(({ supersedes }) => supersedes.includes(item))}
      />
    </>
  );
}
