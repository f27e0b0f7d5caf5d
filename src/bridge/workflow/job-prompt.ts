import { researchFile } from "../../domain/workflow/research";
import type { Session } from "../../operations/session";
import { lines, paragraphs, section } from "../../operations/text-format";
import { changeWorkflow, readWorkflow, type WorkflowTarget } from "../../operations/workflow/find-workflow";
import { promptFor } from "../../operations/workflow/prompts/prompt";
import { removeFile } from "../../operations/workflow/workflow-files";
import type { Job } from "./workflow-snapshot";

const UNATTENDED = `No person is watching, so ask nothing and wait for no reply. An orchestrator starts every other \
role, researchers too. Do only yours, make the call that ends it, and then exit. An agent in your role may have been \
stopped part of the way, so build on what is already there.`;

/** Returns the job's prompt. It is rebuilt each time, since research may have finished after its file was written. */
export async function prepareJob(
  session: Session,
  target: WorkflowTarget,
  job: Job,
  failure?: string,
): Promise<string> {
  const { research, role } = job;
  if (research?.state === "faulty") {
    await changeWorkflow(session, target, (change, workflow) => {
      removeFile(change, workflow, researchFile(research.name, "done"));
      change.summary = `sent the research ${research.name} again`;
    });
  }
  const prompt = await readWorkflow(session, target, (plan, workflow) =>
    promptFor({ session, plan, workflow, research }, role),
  );
  const retry = failure && `The last attempt ${failure} before it had finished.`;
  return `${paragraphs(prompt, section("You run unattended", `\n${lines(UNATTENDED, retry)}`))}\n`;
}
