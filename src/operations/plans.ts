import { unattendedRefusal } from "../domain/life-cycle/refusals";
import { foldName, nameOf } from "../domain/paths";
import { listPhrase, phrase } from "../domain/phrase";
import { ANY_NOTE, labelOf } from "../domain/plan/item";
import type { Plan } from "../domain/plan/plan";
import { Refusal } from "../domain/refusal";
import type { WithSideEffects } from "../domain/side-effects";
import { FORMAT_VERSION } from "../domain/vocabulary";
import { targetsIn } from "../notes/links";
import { claimsPath, formatClaims, parseClaims } from "../store/claims-file";
import { PlanChange } from "../store/plan-change";
import type { ChangeMetadata } from "../store/store";
import { storeStatuses } from "../store/stored-statuses";
import type { Transaction } from "../store/transaction";
import { updateRemainingLinks } from "../store/update-links";
import type { VaultIndex } from "../store/vault-index";
import { guardChecks } from "./checks/guard-checks";
import { missingPlanOf, noticeOf } from "./context/missing-plan";
import { matchesFor, meantBy } from "./find-notes";
import { leftOutText, listProblems } from "./problem-list";
import { keepFlagsOfFinished } from "./requirements/stamps";
import { absolutePath, type MissingPlan, type Session } from "./session";
import { pushChange } from "./sharing/working-loop";
import { paragraphs } from "./text-format";

/** The part of an operation's input that tells which project it is for. */
export interface ProjectSelector {
  readonly pid?: string;
  readonly node?: string;
}

export function projectsNamed(index: VaultIndex, pid: string): Plan[] {
  const wanted = [pid, ...targetsIn(pid)].map(foldName);
  const namesOf = ({ project, folder }: Plan): string[] => [
    project.id,
    project.title,
    labelOf(project),
    nameOf(project.path),
    folder,
  ];
  const inFolder = index.planIn(pid.replace(/\/$/, "")) ?? index.plans.find((plan) => plan.project.path === pid);
  const named = index.plans.filter((plan) => namesOf(plan).some((name) => wanted.includes(foldName(name))));
  return named.length !== 1 && inFolder ? [inFolder] : named;
}

/** The projects of the caller's code: those whose `repo` it is, or else those that name none. */
export function plansOfCode(session: Session, { plans }: VaultIndex): Plan[] {
  const own = plans.filter((plan) => session.workspace?.isFor(plan));
  return own.length > 0 ? own : plans.filter(({ project }) => project.note.repo === undefined);
}

/** Where the code's plan is only missing, a new project would be a second plan. */
export function noProjectIn(vault = "this vault", missing?: MissingPlan): string {
  return `There is no project in ${vault}${missing ? "." : " yet. Make one with create_project(title)."}`;
}

export function planFor(
  session: Session,
  index: VaultIndex,
  { pid, node }: ProjectSelector,
  missing?: MissingPlan,
): Plan {
  const { plans } = index;
  const withLeftOut = (text: string): string =>
    paragraphs(text, leftOutText(listProblems(session, index.problemsOutsideProjects())));
  if (plans.length === 0)
    throw new Refusal("not-found", withLeftOut(noProjectIn(session.vaultPath, missing)), { fix: noticeOf(missing) });
  let fitting = pid ? projectsNamed(index, pid) : plans;
  const narrow = (fits: (plan: Plan) => boolean): void => {
    const fewer = fitting.length > 1 ? fitting.filter(fits) : [];
    if (fewer.length > 0) fitting = fewer;
  };
  const isOwn = (plan: Plan): boolean => session.workspace?.isFor(plan) ?? false;
  const argument = session.caller.process === undefined ? "--project" : "pid";
  // An exact name in one project wins over a title's leading id in another.
  if (node !== undefined)
    for (const lookUp of [matchesFor, meantBy]) narrow((plan) => lookUp(plan, ANY_NOTE, node).length > 0);
  narrow(isOwn);
  const [first] = fitting;
  // A title that only another repository's project has is more likely a slip than meant for that project.
  const isForeign = (plan: Plan): boolean =>
    !!session.workspace && plan.project.note.repo !== undefined && !isOwn(plan);
  if (!pid && node !== undefined && first && fitting.every(isForeign)) {
    const own = plans.find(isOwn) ?? plans.find((plan) => !isForeign(plan));
    if (own) {
      const cause = `No note "${node.slice(0, 200)}" in ${own.project.title}. The project ${first.project.title} has one, but is for another repository.`;
      const fix = `Find yours with search_project, or if you mean that one, pass ${argument} "${first.project.title}".`;
      throw new Refusal("not-found", cause, { fix });
    }
  }
  if (first && fitting.length === 1) return first;

  const choices = (fitting.length > 0 ? fitting : plans).map((plan) => `${labelOf(plan.project)} in ${plan.folder}/`);
  const reason = fitting.length > 0 ? "Several projects fit." : `There is no project "${pid}".`;
  throw new Refusal(
    "ambiguous",
    withLeftOut(`${reason} Pass ${argument} (id, title or folder), one of: ${choices.join("; ")}.`),
  );
}

export function readPlan<T>(
  session: Session,
  target: ProjectSelector,
  readFrom: (plan: Plan) => T | Promise<T>,
): Promise<T> {
  return session.store.read(
    async (index) => readFrom(planFor(session, index, target, await missingPlanOf(session, index))),
    session.maxAgeMs,
  );
}

/** The plan as it is now, for a caller that goes on to work outside the store's queue. */
export function loadPlan(session: Session, target: ProjectSelector): Promise<Plan> {
  return readPlan(session, target, (plan) => plan);
}

/** One transaction. `decide` sets `change.summary`, may run more than once, and has no effects but through `change`. */
export async function changePlan<T extends object | void>(
  session: Session,
  target: ProjectSelector,
  decide: (change: PlanChange) => T | Promise<T>,
): Promise<T & WithSideEffects> {
  const { store } = session;
  // Taking the lock makes folders, which must not happen where there is no project.
  if (store.index.plans.length === 0) await readPlan(session, target, () => undefined);
  let folder = "";
  const result = await store.change((transaction) => {
    const plan = planFor(session, transaction.index, target);
    folder = plan.folder;
    return runPlanChange(session, transaction, plan, decide);
  });
  if (result.change) await pushChange(session, folder);
  return result;
}

/** The part of a transaction that changes one plan, and its metadata for the journal. */
export async function runPlanChange<T extends object | void>(
  session: Session,
  transaction: Transaction,
  plan: Plan,
  decide: (change: PlanChange) => T | Promise<T>,
): Promise<{ result: T & WithSideEffects; metadata: ChangeMetadata }> {
  const { machine } = session.store;
  const { version } = plan.project.note;
  if (version > FORMAT_VERSION) {
    throw new Refusal(
      "broken-note",
      `${plan.project.title} is in format ${version}, and this release writes format ${FORMAT_VERSION}. Update Vault Architect to change it.`,
    );
  }
  const path = claimsPath(machine, plan);
  await transaction.load([path]);
  const claims = parseClaims(transaction.textOf(path), machine);
  const change = new PlanChange(transaction, plan.folder, session.caller, claims, (file) =>
    session.caller.role === "person" ? file : absolutePath(session, file),
  );
  const decided = await decide(change);
  guardChecks(change, session.acceptance);

  for (const item of await updateRemainingLinks(change)) change.tracker.report("links-left", item);
  // A view shows its project, and an agent takes a reply to be about its own repository's.
  const isElsewhere = session.caller.role !== "person" && session.workspace?.isFor(plan) === false;
  if (isElsewhere && transaction.index.plans.length > 1) change.tracker.report("project", change.plan.project);
  const result = withSideEffects(change, decided);
  const formerClaims = change.formerClaims.size > 0 ? [...change.formerClaims] : undefined;
  if (formerClaims) transaction.write(path, formatClaims(change.plan, change.claims));
  const notes = [...change.written].map(([id, notePath]) => ({ id, path: notePath }));
  // An accepted proposal runs with an agent's rights, but is the change of whoever accepted it.
  const { name: who, role, process } = session.acceptance?.by ?? change.caller;
  const { undoes, isRedo } = change;
  const summary = change.summary.slice(0, 300);
  return {
    result: { ...result, change: transaction.edits.length > 0 ? { id: transaction.id, summary } : undefined },
    metadata: { who, role, process, notes, claims: formerClaims, project: plan.project.id, summary, undoes, isRedo },
  };
}

/** Stores the statuses that a change has rolled up, and adds all that it did besides to its result. */
export function withSideEffects<T extends object | void>(change: PlanChange, result: T): T & WithSideEffects {
  storeStatuses(change, change.touched);
  keepFlagsOfFinished(change);
  const sideEffects = change.tracker.sideEffects(change.plan);
  const unflagged = change.caller.isUnattended && sideEffects.find(({ kind }) => kind === "unflagged");
  if (unflagged) throw unattendedRefusal(phrase`That would end the recheck of ${listPhrase(unflagged.notes)}, which`);
  return { ...result, sideEffects };
}

/** Runs a change and rolls it back, so that a preview can't differ from the real thing. */
export async function previewChange<T extends object>(
  session: Session,
  target: ProjectSelector,
  decide: (change: PlanChange) => T | Promise<T>,
): Promise<T> {
  const rollback = new Error("Only a preview.");
  let result: T;
  return changePlan<T>(session, target, async (change) => {
    result = await decide(change);
    throw rollback;
  }).catch((error: unknown) => {
    if (error === rollback) return result;
    throw error;
  });
}
