import type { VNode } from "preact";
import { fitsUnder, type PlanNode } from "../../domain/plan/node";
import {
  PLAIN_PROPERTIES,
  textsOf,
  type PlainNodeProperty,
  type TypedValue,
} from "../../domain/properties/plain-properties";
import { updateNode } from "../../operations/hierarchy/update-node";
import type { InputOf } from "../../operations/operation";
import { capitalised } from "../../operations/text-format";
import { actionTarget, type ActionTarget } from "../actions/action-target";
import { pickPriority, pickRelease, pickStatus } from "../actions/property-menus";
import { tryOperation } from "../actions/run-operation";
import { ProgressBar, StatusMark } from "../content/status";
import type { MenuPosition } from "../host";
import type { ItemProps } from "../view";
import { LineField, ListField } from "./line-field";
import { MenuProperty, Property } from "./properties";

export function NodeProperties(props: ItemProps<PlanNode>): VNode {
  const { host, plan, item: node } = props;
  const { note, parent, rollUp } = node;
  const update = (changes: Partial<InputOf<typeof updateNode>>): Promise<unknown> =>
    tryOperation(host, plan, updateNode, { node: node.ref, ...changes });
  const menu = (show: (target: ActionTarget) => void) => (place: MenuPosition) =>
    show(actionTarget(host, plan, node, place));
  const levels = plan.levels
    .filter((level) => !parent || fitsUnder(plan.levels, level, parent.level))
    .map((level) => ({ title: capitalised(level), checked: level === node.level, run: () => update({ level }) }));
  return (
    <dl class="va-properties">
      <MenuProperty name="Status" open={menu(pickStatus)}>
        <StatusMark status={node.status} labelled />
        {!rollUp.isLeaf && <ProgressBar done={rollUp.done} total={rollUp.total} />}
      </MenuProperty>
      <MenuProperty name="Level" open={(place) => host.showMenu(levels, place)}>
        {capitalised(node.level)}
      </MenuProperty>
      <MenuProperty name="Release" open={menu(pickRelease)} inherited={node.release && note.release === undefined}>
        {node.release?.title ?? "Unplanned"}
      </MenuProperty>
      <MenuProperty
        name="Priority"
        open={menu(pickPriority)}
        inherited={!note.priority && node.ancestors.some((above) => above.note.priority)}
      >
        {node.priority}
      </MenuProperty>
      {PLAIN_PROPERTIES.map((property) => (
        <PlainProperty
          key={property.key}
          props={props}
          property={property}
          save={(value) => update({ [property.key]: value })}
        />
      ))}
    </dl>
  );
}

interface PlainPropertyProps {
  readonly props: ItemProps<PlanNode>;
  readonly property: PlainNodeProperty;
  readonly save: (value: TypedValue) => Promise<unknown>;
}

function PlainProperty({ props, property, save }: PlainPropertyProps): VNode | null {
  const { label, access, type } = property;
  const values = textsOf(props.item.note, property);
  if (!label || (access === "read-only" && values.length === 0)) return null;
  return (
    <Property name={label}>
      {access === "read-only" ? (
        <span class="va-value">{values.join(", ")}</span>
      ) : type.input.kind === "list" ? (
        <ListField {...props} label={label} values={values} separator={type.input.separator} save={save} />
      ) : (
        <LineField {...props} label={label} value={values.join()} save={save} />
      )}
    </Property>
  );
}
