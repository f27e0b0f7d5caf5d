import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { rulesForFile } from "../../domain/file-requirements";
import { binds, inheritedBy } from "../../domain/inheritance";
import { Multimap } from "../../domain/multimap";
import { bodyOf } from "../../domain/note";
import type { Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import type { Plan } from "../../domain/plan/plan";
import { criteriaIn } from "../../notes/criteria";
import { earlierAttempt } from "../../operations/review/attempts";
import { count } from "../../operations/text-format";
import { CheckResults } from "../checks/check-results";
import { excerptOf } from "../content/excerpt";
import { reportMarkdown } from "../content/log-markdown";
import { Markdown } from "../content/markdown";
import { NoteLink } from "../content/note-link";
import { Icon } from "../controls/icons";
import { Section, TruncatedList } from "../controls/sections";
import type { ItemProps } from "../view";
import { ChangedRules } from "./changed-rules";
import { WorkFacts } from "./work-facts";

interface Props extends ItemProps<PlanNode> {
  readonly paths: readonly string[];
  /** Whether the work has merged is asked only after this, since git would be busy with it while the diff waits. */
  readonly isDiffRead: boolean;
}

/** What the diff is judged by: the agent's report, the checks, the boxes, and the rules that bind these `paths`. */
export function ReviewContext({ paths, isDiffRead, ...props }: Props): VNode {
  const { host, plan, item } = props;
  const { log } = item.note.content;
  const lastSendBack = log.findLastIndex(({ event }) => event.type === "sent-back");
  const earlier = earlierAttempt(item);
  const report = reportMarkdown(earlier ? log.slice(lastSendBack + 1) : log);
  const boxes = useMemo(() => criteriaIn(bodyOf(item.note)), [item.note]);
  const rules = useMemo(() => rulesOn(plan, item, paths), [plan.version, item, paths]);
  return (
    <div class="va-review-context" role="group" aria-label="About the work" tabIndex={0}>
      <ChangedRules {...props} />
      <CheckResults {...props} />
      {earlier && (
        <Section title="Sent back because">
          <Markdown host={host} path={item.path} text={earlier.reason ?? "No reason was given."} />
        </Section>
      )}
      <Section title="Summary">
        {report && <Markdown host={host} path={item.path} text={report} />}
        {isDiffRead && <WorkFacts {...props} />}
      </Section>
      {boxes.length > 0 && (
        <Section title="Done when" count={boxes.length}>
          {boxes.map(({ text, mark, isMet, at }) => (
            <div key={at} class="va-check" data-result={!isMet ? "failed" : mark === "-" ? "none" : "passed"}>
              <Icon name={isMet ? "circle-check" : "circle"} />
              <div>
                <Markdown host={host} path={item.path} text={text} />
              </div>
              {(!isMet || mark === "-") && <small>{isMet ? "dropped" : "not ticked"}</small>}
            </div>
          ))}
        </Section>
      )}
      {rules.length > 0 && (
        <Section title="Rules" count={rules.length}>
          <TruncatedList items={rules}>
            {([rule, bound]) => (
              <div key={rule.ref} class="va-inherited">
                <NoteLink host={host} plan={plan} item={rule} />
                <p>{excerptOf(rule)}</p>
                {bound.length > 0 && bound.length < paths.length && (
                  <p>For {bound.length > 3 ? count(bound.length, "file") : <code>{bound.join(", ")}</code>}</p>
                )}
              </div>
            )}
          </TruncatedList>
        </Section>
      )}
    </div>
  );
}

/** Each rule with the files that it binds. With no files, those that bind the task. */
function rulesOn(plan: Plan, node: PlanNode, paths: readonly string[]): [Requirement, readonly string[]][] {
  if (paths.length === 0)
    return inheritedBy(plan, node)
      .filter(binds)
      .map(({ requirement }) => [requirement, []]);
  const bound = new Multimap<Requirement, string>();
  for (const path of paths)
    for (const { requirement } of rulesForFile(plan, path, [node]).inherited.filter(binds))
      bound.add(requirement, path);
  return [...bound.entries()];
}
