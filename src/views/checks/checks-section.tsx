import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { visibleText } from "../../domain/checks/check";
import { hasChecks } from "../../domain/checks/checked-rules";
import { NODE, REQUIREMENT, type Requirement } from "../../domain/plan/item";
import { messageForPerson } from "../../domain/refusal";
import type { Enforcement } from "../../operations/checks/get-enforcement";
import { updateRequirement } from "../../operations/requirements/update-requirement";
import { tryOperation } from "../actions/run-operation";
import { IconButton, ignoringDoubleClick, menuPositionOf } from "../controls/buttons";
import { CommandToCopy } from "../controls/command-to-copy";
import { showForm } from "../controls/dialog";
import { Icon, type IconName } from "../controls/icons";
import { Section } from "../controls/sections";
import type { MenuEntry } from "../host";
import type { ItemProps } from "../view";
import { checkListsOf, type CheckHolder, type CheckList } from "./check-lists";
import { CheckResults } from "./check-results";
import { CHECK_STYLES, useEnforcement } from "./enforcement";

type Props = ItemProps<CheckHolder>;

/** The checks of a requirement, a node or the project, which can be edited here. */
export function ChecksSection(props: Props): VNode {
  const { host, item } = props;
  const element = useRef<HTMLDivElement>(null);
  const enforcement = useEnforcement(props, element);
  const lists = checkListsOf(props);
  const isUntrusted = (list: CheckList, text: string): boolean =>
    Boolean(list.isRun && enforcement.untrusted?.includes(text));
  const remove = (list: CheckList, text: string): unknown =>
    list
      .save(list.values.filter((each) => each !== text))
      .catch((error: unknown) => host.notify(messageForPerson(error)));
  const showAddMenu = (event: MouseEvent): void => {
    const place = menuPositionOf(event);
    const entries = lists.map((list): MenuEntry => {
      const run = (): unknown => editCheck(props, place.within, list, list.holdsOne ? list.values[0] : undefined);
      return { title: `${list.label}…`, icon: list.icon, run };
    });
    if (REQUIREMENT.has(item)) entries.push(...ruleFlags({ ...props, item }));
    if (entries.length > 1) host.showMenu(entries, place);
    else entries[0]?.run();
  };
  return (
    <Section title="Checks" actions={<IconButton icon="plus" label="Add a check" onClick={showAddMenu} />}>
      <div ref={element} class="va-checks">
        {lists.flatMap((list) =>
          list.values.map((text) => (
            <CheckRow key={`${list.label} ${text}`} {...list} text={text} isUntrusted={isUntrusted(list, text)}>
              <IconButton
                icon="pencil"
                label={`Edit ${text}`}
                onClick={(event) => void editCheck(props, event.currentTarget as Element, list, text)}
              />
              <IconButton icon="x" label={`Remove ${text}`} onClick={ignoringDoubleClick(() => remove(list, text))} />
            </CheckRow>
          )),
        )}
        {REQUIREMENT.has(item) && <RuleRows {...props} item={item} enforcement={enforcement} />}
        {lists.some((list) => list.values.some((text) => isUntrusted(list, text))) && (
          <TrustAdvice command={enforcement.trustCommand} />
        )}
        {/* While it is in review, its card has the results. */}
        {NODE.has(item) && item.status !== "in-review" && <CheckResults {...props} item={item} />}
      </div>
    </Section>
  );
}

interface CheckRowProps {
  readonly label: string;
  readonly icon: IconName;
  readonly text: string;
  readonly isUntrusted?: boolean;
  readonly children?: ComponentChildren;
}

function CheckRow({ label, icon, text, isUntrusted, children }: CheckRowProps): VNode {
  return (
    <div class="va-check">
      <Icon name={icon} />
      <div>
        <code>{visibleText(text)}</code>
        <small>
          {label}
          {isUntrusted && <b> · Not trusted</b>}
        </small>
      </div>
      {children}
    </div>
  );
}

/** How a requirement is enforced, apart from its patterns and commands. */
function RuleRows({ host, plan, item, enforcement }: ItemProps<Requirement> & { enforcement: Enforcement }): VNode {
  const { readOnly, files, testable } = item.note;
  const isTested = enforcement.tested?.includes(item.id);
  const makeWritable = (): unknown =>
    tryOperation(host, plan, updateRequirement, { requirement: item.ref, read_only: false });
  return (
    <>
      {readOnly && (
        <CheckRow {...CHECK_STYLES.read_only} text={files.join("; ")}>
          <IconButton icon="x" label="Let its files change" onClick={ignoringDoubleClick(makeWritable)} />
        </CheckRow>
      )}
      {isTested && <CheckRow {...CHECK_STYLES.test} text={item.id} />}
      {!isTested && !hasChecks(item) && (
        <p>
          {!testable
            ? "Not enforced, and marked as a rule that no test can name."
            : enforcement.tested
              ? `Not enforced: agents are only told. Add a check, or write ${item.id} in its test.`
              : "It has no check. Whether a test names it can't be seen here, without git."}
        </p>
      )}
    </>
  );
}

function ruleFlags({ host, plan, item }: ItemProps<Requirement>): MenuEntry[] {
  const { readOnly, testable } = item.note;
  const update = (flags: { read_only?: boolean; testable?: boolean }) => () =>
    tryOperation(host, plan, updateRequirement, { requirement: item.ref, ...flags });
  return [
    { title: CHECK_STYLES.read_only.label, section: "flags", checked: readOnly, run: update({ read_only: !readOnly }) },
    { title: "No test can name it", section: "flags", checked: !testable, run: update({ testable: !testable }) },
  ];
}

/** Asks for a pattern or a command, which takes the place of `old` or is added. */
function editCheck(props: Props, within: Element, { label, help, example }: CheckList, old?: string): Promise<boolean> {
  return showForm(within, {
    title: label,
    text: help,
    fields: { text: { label, value: old, placeholder: example } },
    action: "Save",
    submit({ text }) {
      // An agent may have added one while the form was open.
      const item = (props.plan.byRef(props.item.ref) ?? props.item) as CheckHolder;
      const list = checkListsOf({ ...props, item }).find((each) => each.label === label)!;
      const values = list.values.map((each) => (each === old ? text : each));
      return list.save(list.holdsOne ? [text] : [...new Set([...values, text])]);
    },
  });
}

function TrustAdvice({ command }: { command?: string }): VNode {
  const reason = "A command runs only once you have trusted it.";
  return command ? (
    <CommandToCopy label={`${reason} Run this in a terminal, in the code's folder:`} command={command} />
  ) : (
    <p>{reason} Ask your agent for the command line that does so: its check_work tool gives it.</p>
  );
}
