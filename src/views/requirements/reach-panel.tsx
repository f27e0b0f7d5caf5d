import type { VNode } from "preact";
import { bodyOf } from "../../domain/note";
import type { Item } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { count } from "../../operations/text-format";
import { editRequirement } from "../actions/requirement-dialog";
import { ChecksSection } from "../checks/checks-section";
import { Markdown } from "../content/markdown";
import { ProgressBar } from "../content/status";
import { IconButton } from "../controls/buttons";
import { Icon } from "../controls/icons";
import { select } from "../navigation/current-plan";
import type { PlanProps } from "../view";
import { ProposalsFor } from "../waiting/proposal-card";
import { RequirementRecheck } from "../waiting/requirement-cards";
import { override, setStatus } from "./actions";
import { KindBadge } from "./kind-badge";
import type { Reach } from "./reach";

const MAX_NAMES = 8;

/** The selected requirement's text, the nodes it applies to, and their progress. */
export function ReachPanel({ reach, node, ...view }: PlanProps & { reach: Reach; node: PlanNode | undefined }): VNode {
  const { host, plan } = view;
  const { requirement, nodes, flagged, overriders, done, total } = reach;
  const { kind, status, files } = requirement.note;
  const names = (items: readonly Item[]): VNode => (
    <>
      {items.slice(0, MAX_NAMES).map((item) => (
        <button key={item.ref} type="button" class="va-plain" onClick={() => select(host, plan, item)}>
          {item.title}
        </button>
      ))}
      {items.length > MAX_NAMES && `and ${items.length - MAX_NAMES} more`}
    </>
  );
  return (
    <section class="va-reach" aria-label={`Reach of ${requirement.title}`}>
      <header>
        <KindBadge kind={kind} />
        <h3>{requirement.title}</h3>
        {status === "active" ? (
          <button type="button" onClick={({ currentTarget }) => void override(view, currentTarget, requirement, node)}>
            Override…
          </button>
        ) : (
          <button type="button" class="mod-cta" onClick={() => setStatus(view, requirement, "active")}>
            {status === "proposed" ? "Accept" : "Make active"}
          </button>
        )}
        <IconButton
          icon="pencil"
          label="Edit"
          onClick={(event) => void editRequirement(host, plan, event.currentTarget as Element, requirement)}
        />
        <IconButton icon="x" label="Close" onClick={() => select(host, plan, node ?? plan.project)} />
      </header>
      <div class="va-reach-body">
        <dl>
          <dt>Reaches</dt>
          <dd>
            {status === "active" ? count(nodes.size, "node") : `Nothing while it is ${status}`}
            {total > 0 && <ProgressBar done={done} total={total} />}
            {total > 0 && "tasks done"}
          </dd>
          {flagged.size > 0 && (
            <dt class="va-requirement-recheck">
              <Icon name="refresh-cw" />
              {flagged.size} to recheck
            </dt>
          )}
          {flagged.size > 0 && (
            <dd>
              {names([...flagged])}
              <RequirementRecheck {...view} item={requirement} nodes={[...flagged]} under={node} />
            </dd>
          )}
          <Detail name="Applies to" value={names(requirement.projectWide ? [plan.project] : requirement.targets)} />
          <Detail name="Replaces" value={requirement.supersedes.length > 0 && names(requirement.supersedes)} />
          <Detail name="Replaced by" value={overriders.length > 0 && names(overriders)} />
          <Detail name="Files" value={files.length > 0 && <code>{files.join(" ")}</code>} />
        </dl>
        <Markdown host={host} text={bodyOf(requirement.note)} path={requirement.path} />
        <ChecksSection {...view} item={requirement} />
        <ProposalsFor {...view} item={requirement} />
      </div>
    </section>
  );
}

function Detail({ name, value }: { name: string; value: VNode | false }): VNode | null {
  return value ? (
    <>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </>
  ) : null;
}
