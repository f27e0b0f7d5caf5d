import { projectCommandChanges, type ProjectCommands } from "../../domain/checks/check-fields";
import { randomId } from "../../domain/ids";
import { foldName } from "../../domain/paths";
import { phrase } from "../../domain/phrase";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import type { WithSideEffects } from "../../domain/side-effects";
import { FORMAT_VERSION, type Scheme } from "../../domain/vocabulary";
import { fileNameFor, withSuffix } from "../../notes/file-names";
import { writeFrontmatter } from "../../notes/properties/patch";
import { asLines } from "../../notes/prose";
import { RESERVED_TYPES } from "../../notes/read-note";
import { checkTitleText, type PlanChange } from "../../store/plan-change";
import { isSkippedFolder } from "../../store/storage";
import type { Transaction } from "../../store/transaction";
import { projectsNamed, runPlanChange } from "../plans";
import type { Session } from "../session";
import { baseTable } from "./base-table";

export interface NewProject {
  readonly title: string;
  readonly scheme?: Scheme;
  readonly levels?: readonly string[];
  readonly text?: string;
  readonly review?: boolean;
  readonly commands?: ProjectCommands;
}

/** Makes a project and all that `fill` puts into it in one transaction. `prepared` tells how the vault was made. */
export async function makeProject<T extends object>(
  session: Session,
  project: NewProject,
  fill: (change: PlanChange) => T,
): Promise<T & WithSideEffects & { prepared: string[] }> {
  // No vault is made for a project that is refused.
  checkTitleText(project.title);
  schemeOf(project);
  const prepared = (await session.workspace?.prepareVault()) ?? [];
  const result = await session.store.change(async (transaction) =>
    runPlanChange(session, transaction, await stageProject(session, transaction, project), fill),
  );
  return { ...result, prepared };
}

export async function stageProject(session: Session, transaction: Transaction, project: NewProject): Promise<Plan> {
  const { title, text = "", review } = project;
  const [existing] = projectsNamed(transaction.index, title);
  if (existing)
    throw new Refusal("duplicate", phrase`${existing.project} already exists. Use it, or choose another title.`);
  const id = randomId("project");
  // A folder that is already there holds someone's own notes, which must not become part of the plan.
  const taken = new Set((await session.store.storage.list("")).map(foldName));
  const name = fileNameFor(title);
  const folder = taken.has(foldName(name)) || isSkippedFolder(name) ? withSuffix(name, id.slice(-4)) : name;
  const head = writeFrontmatter({
    id,
    type: "project",
    architect: FORMAT_VERSION,
    title: name === title ? undefined : title,
    ...schemeOf(project),
    repo: session.workspace?.repo,
    review: review || undefined,
    ...projectCommandChanges(project.commands ?? {}),
  });
  transaction.write(`${folder}/${name}.md`, head + asLines(text, "\n"));
  transaction.write(`${folder}/${name}.base`, baseTable(`${name}.base`));
  const plan = transaction.index.planIn(folder);
  if (!plan || plan.project.note.broken)
    throw new Refusal("broken-note", `That would make "${name}" unreadable. Put conflict markers in a code fence.`);
  return plan;
}

function schemeOf({ levels: typed = [], scheme = typed.length > 0 ? "custom" : "agile" }: NewProject): {
  scheme: Scheme;
  levels?: string[];
} {
  if (scheme !== "custom") {
    if (typed.length === 0) return { scheme };
    throw new Refusal(
      "bad-input",
      `The ${scheme} scheme has its own levels. Use the scheme custom, or leave levels out.`,
    );
  }
  const levels = typed.flatMap((each) => each.split(/[,>]/)).map((level) => level.trim().toLowerCase());
  const isFit = (level: string, at: number): boolean =>
    level !== "" && !RESERVED_TYPES.includes(level) && levels.indexOf(level) === at;
  if (levels.length > 0 && levels.every(isFit)) return { scheme, levels };
  throw new Refusal(
    "bad-input",
    `A custom scheme needs levels, top first: different names, and none of ${RESERVED_TYPES.join(", ")}.`,
  );
}
