import type { VNode } from "preact";
import { visibleText } from "../../domain/checks/check";
import type { Named } from "../../domain/phrase";
import { startingPointText, type RunPreview } from "../../operations/run/preview-run";
import { count } from "../../operations/text-format";

/** What a run would do: its waves of tasks, its agent, and the commands that it would run. */
export function RunPreviewDetails({ preview }: { preview: RunPreview }): VNode {
  const { waves, hasMore, toMerge, left, commands, trunk, branch, agentCommand } = preview;
  const tasks = waves.flat().length;
  return (
    <div class="va-run-preview" role="group" aria-label="What it will do" tabIndex={0}>
      {tasks === 0 ? (
        <p>No task is ready to run.</p>
      ) : (
        <p>
          It works on {count(tasks, "task")}, each in a worktree of its own, and merges them into <code>{branch}</code>.
          {trunk && ` It starts from ${startingPointText(preview)}.`} Your checkout stays as it is.
        </p>
      )}
      <h3>Agent</h3>
      <p>Claude Code, allowed to edit, commit, use the plan's tools and run the trusted commands.</p>
      {agentCommand && <code>{agentCommand}</code>}
      <h3>Checks</h3>
      {commands.length === 0 && <p>The plan has no verify command, so no tests are run on the work.</p>}
      {commands.map(({ command, isTrusted }) => (
        <p key={command}>
          <code>{visibleText(command)}</code> {!isTrusted && <small>not trusted, so not run</small>}
        </p>
      ))}
      <Tasks heading="First, to check and merge" tasks={toMerge} />
      {waves.map((wave, at) => (
        <Tasks key={at} heading={`Wave ${at + 1}`} tasks={wave} />
      ))}
      {hasMore && <p>More tasks would be ready after these.</p>}
      <Tasks heading="Not reached" tasks={left.first} />
      {left.total > left.first.length && <p>And {left.total - left.first.length} more.</p>}
    </div>
  );
}

function Tasks({ heading, tasks }: { heading: string; tasks: readonly (Named & { why?: string })[] }): VNode | null {
  return tasks.length === 0 ? null : (
    <>
      <h3>{heading}</h3>
      <ul aria-label={heading}>
        {tasks.map(({ id, title, why }) => (
          <li key={id}>
            {title} {why && <small>{why}</small>}
          </li>
        ))}
      </ul>
    </>
  );
}
