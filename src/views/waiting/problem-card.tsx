import type { VNode } from "preact";
import type { Plan } from "../../domain/plan/plan";
import type { Problem } from "../../domain/problems";
import { validateProject } from "../../operations/project/validate-project";
import { count } from "../../operations/text-format";
import { tryOperation } from "../actions/run-operation";
import { ActionButton } from "../controls/buttons";
import { TruncatedList } from "../controls/sections";
import type { Host } from "../host";

export function ProblemCard(props: { host: Host; plan: Plan; problems: readonly Problem[] }): VNode | null {
  const { host, plan, problems } = props;
  const repair = async (): Promise<void> => {
    const report = await tryOperation(host, plan, validateProject, { fix: true });
    if (!report) return;
    const left = report.problems.total > 0 ? ` Left for you to fix: ${count(report.problems.total, "problem")}.` : "";
    host.notify(`Made ${count(report.repairs.total, "repair")}.${left}`);
  };
  return problems.length === 0 ? null : (
    <article class="va-pending" data-kind="blocked" aria-label="Problems">
      <header>
        <span class="va-pending-label">{count(problems.length, "problem")}</span>
      </header>
      <TruncatedList items={problems} initialCount={5}>
        {({ path, line, message, fix }) => (
          <div class="va-problem">
            <button type="button" class="va-plain va-note-link" onClick={(event) => host.openNote(path, event)}>
              {path}:{line}
            </button>
            <div>{message}.</div>
            <p>{fix}.</p>
          </div>
        )}
      </TruncatedList>
      <footer>
        <ActionButton label="Repair what is certain" run={repair} />
      </footer>
    </article>
  );
}
