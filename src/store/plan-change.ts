import type { Coverage } from "../domain/checks/coverage";
import { coverageOf, hasAnyCheck, mayWeakenChecks } from "../domain/checks/coverage";
import type { Caller, CheckedClaim, Claim } from "../domain/claims";
import { derivedId, randomId, randomText, type IdKind } from "../domain/ids";
import { inheritedFeedback } from "../domain/life-cycle/feedback";
import type { LogEvent } from "../domain/life-cycle/log-events";
import { isClaimed } from "../domain/life-cycle/own-status";
import { LIMITS } from "../domain/limits";
import { bodyOf } from "../domain/note";
import { isInside, joinPath, nameOf } from "../domain/paths";
import { phrase } from "../domain/phrase";
import { NODE, type Item, type Kind } from "../domain/plan/item";
import type { PlanNode } from "../domain/plan/node";
import type { Plan } from "../domain/plan/plan";
import { problemsIn } from "../domain/problems";
import type { NoteChanges, OnlyNoteKeys } from "../domain/properties/tables";
import { Refusal } from "../domain/refusal";
import { criteriaDigest } from "../notes/criteria";
import { fileNameFor, isAttachmentName, isConflictCopyName, withSuffix } from "../notes/file-names";
import { appendToLog, logTime } from "../notes/log";
import { lineEndOf } from "../notes/properties/frontmatter";
import { patchProperties, writeFrontmatter } from "../notes/properties/patch";
import { asLines } from "../notes/prose";
import { ChangeTracker } from "./change-tracker";
import { storedClaim } from "./claims-file";
import { linkText } from "./link-text";
import type { Transaction } from "./transaction";

/** Where new notes go. */
export const FOLDERS = {
  node: "Nodes",
  requirement: "Requirements",
  lesson: "Lessons",
  release: "Releases",
  proposal: "Proposals",
  doc: "Docs",
  diagram: "Diagrams",
  workflow: "Workflows",
} as const;

export interface NewNote {
  readonly type: keyof typeof FOLDERS;
  readonly title: string;
  /** For a node, these include `type`, which is its level. */
  readonly properties: NoteChanges;
  readonly body?: string;
  /** Within the project, if not the usual one. */
  readonly folder?: string;
}

/** A change to one project's notes, while it is being decided. `plan` always shows the edits made so far. */
export class PlanChange {
  /** One line for the activity list, such as "completed Cart". */
  summary = "";
  undoes: string | undefined;
  isRedo: boolean | undefined;
  /** The paths of the notes written, by id, in the order of their first edit. */
  readonly written = new Map<string, string>();
  /** Nodes whose stored status may have to follow their children's. */
  readonly touched = new Set<PlanNode>();
  readonly tracker = new ChangeTracker();
  /** The claims that it replaced or ended, by node id, for undo. `null` where there was none. */
  readonly formerClaims = new Map<string, Claim | null>();
  /** What the checks bound before an agent's first edit that could weaken one. `null` if the plan had none. */
  coverageBefore: Coverage | null | undefined;
  private readonly now = new Date();

  constructor(
    readonly transaction: Transaction,
    private readonly folder: string,
    /** May be replaced: a subagent that doesn't pass its name is identified by the task that it names. */
    public caller: Caller,
    readonly claims: Map<string, CheckedClaim>,
    /** A path as a message should give it. */
    readonly displayPath = (path: string): string => path,
  ) {}

  get plan(): Plan {
    return this.transaction.index.planIn(this.folder) as Plan;
  }

  create<T extends Item>(kind: Kind<T>, { type, title, properties, body = "", folder }: NewNote): T {
    if (type === "requirement") this.observeChecks();
    // Two clones that import the same item make the same note, so that a merge leaves one.
    const seed = properties.source && [this.plan.project.title, properties.source, title].join("\n");
    const id = this.newId(type, seed ? derivedId(type, seed) : undefined);
    const name = this.freeName(title, id);
    const path = joinPath(this.folder, folder ?? FOLDERS[type], `${name}.md`);
    const head = writeFrontmatter({ id, type, title: name === title ? undefined : title, ...properties });
    this.transaction.write(path, head + asLines(body, "\n"));
    const made = this.plan.at(path);
    if (made && NODE.has(made)) this.tracker.observe(made, true);
    const item = this.checked(path);
    if (!kind.has(item)) throw new Refusal("bad-input", `"${title}" could not be made as a ${kind.noun}.`);
    return item;
  }

  set<Changes extends NoteChanges>(item: Item, properties: OnlyNoteKeys<Changes>): void {
    if (mayWeakenChecks(item, properties)) this.observeChecks();
    this.rewrite(item, (text) => patchProperties(text, properties));
  }

  editBody(item: Item, edit: (body: string, eol: string) => string): void {
    this.rewrite(item, (text) => {
      const eol = lineEndOf(text);
      const head = text.slice(0, item.note.bodyStart);
      const body = edit(bodyOf(item.note), eol);
      return head + (body === "" || head.endsWith("\n") ? "" : eol) + body;
    });
  }

  log(item: Item, event: LogEvent): void {
    this.editBody(item, (body, eol) =>
      appendToLog(body, { time: logTime(this.now), who: this.caller.name, event }, eol),
    );
  }

  /** Has to come before an edit that could weaken a check, unless that goes through `create`, `set` or `trash`. */
  observeChecks(): void {
    if (this.caller.role !== "agent" || this.coverageBefore !== undefined) return;
    this.coverageBefore = hasAnyCheck(this.plan) ? coverageOf(this.plan) : null;
  }

  trash(item: Item): void {
    this.observeChecks();
    this.touch(item);
    this.transaction.remove(item.path);
  }

  claim(node: PlanNode, under?: string): void {
    const { note, rollUp } = node;
    this.setClaim(node.id, {
      ...this.caller,
      since: this.now.toISOString(),
      unnamed: !isClaimed(note, rollUp.own) || undefined,
      starts: note.content.history.starts,
      feedback: inheritedFeedback(node).length,
      boxes: criteriaDigest(bodyOf(note)),
      under,
    });
  }

  /** With no claim, ends the node's. */
  setClaim(id: string, claim: (Claim & Partial<CheckedClaim>) | undefined): void {
    const former = this.claims.get(id);
    if (!former && !claim) return;
    if (!this.formerClaims.has(id)) this.formerClaims.set(id, former ? storedClaim(former) : null);
    if (claim) this.claims.set(id, { interrupted: false, worktreeGone: false, ...claim });
    else this.claims.delete(id);
  }

  /** A property value that leads to the item, here and in Obsidian. */
  linkTo(item: Item): string {
    return `[[${linkText(this.transaction.index, item.path)}]]`;
  }

  newId(kind: IdKind, wanted = randomId(kind)): string {
    return this.plan.names.withId(wanted).length > 0 ? this.newId(kind) : wanted;
  }

  /** A file name for the title that no other note has, except in other projects. */
  freeName(title: string, id: string, own?: Item): string {
    checkTitleText(title);
    const { index } = this.transaction;
    const isInTheWay = (path: string): boolean =>
      path !== own?.path && (isInside(path, this.folder) || index.projectFolderOf(path) === undefined);
    const { names } = this.plan;
    const isTaken = (name: string): boolean =>
      isAttachmentName(name) ||
      isConflictCopyName(name) ||
      index.pathsNamed(name).some(isInTheWay) ||
      // Another clone may be adding links to the note that had it.
      names.formerlyNamed(name).some((item) => item !== own);
    const plain = fileNameFor(title);
    let name = plain;
    for (let suffix = /[0-9a-z]{4}$/.exec(id)?.[0]; isTaken(name); suffix = undefined) {
      name = withSuffix(plain, suffix ?? randomText(6));
    }
    return name;
  }

  requireWritable(item: Item): void {
    if (!item.note.broken) return;
    const [problem] = problemsIn(this.plan, item);
    throw new Refusal("broken-note", phrase`${item} can't be changed until it is repaired by hand.`, {
      where: {
        path: this.displayPath(item.path),
        line: problem?.line,
        detail: `${problem?.message}. ${problem?.fix}.`,
      },
    });
  }

  private rewrite(item: Item, edit: (text: string) => string): void {
    this.requireWritable(item);
    const { text, id, hasStoredId } = item.note;
    // Writing it would bring back a note that this change has moved or deleted.
    if (this.transaction.textOf(item.path) !== text) throw new Error(`${item.path} is no longer what was read`);
    const edited = edit(text);
    if (edited === text) return;
    this.touch(item);
    this.transaction.write(item.path, hasStoredId ? edited : patchProperties(edited, { id }));
    this.checked(item.path);
  }

  /** Returns the item at the path, and refuses an edit that would leave its note unreadable. */
  private checked(path: string): Item {
    const item = this.plan.at(path);
    if (!item || item.note.broken) {
      const reason = item?.note.faults[0]?.message ?? "It would no longer be part of the plan";
      throw new Refusal(
        "broken-note",
        `That would make "${nameOf(path)}" unreadable. ${reason}. Put such text in a code fence.`,
      );
    }
    this.touch(item);
    return item;
  }

  /** Notes that the item is part of the change, and that its ancestors may need their status stored. */
  touch(item: Item): void {
    this.written.set(item.id, item.path);
    if (!NODE.has(item)) return;
    this.tracker.observe(item);
    this.touched.add(item);
    if (item.parent) this.touched.add(item.parent);
  }
}

export function checkTitleText(title: string): void {
  if (title.trim() === "") throw new Refusal("bad-input", "A title can't be empty.");
  if (/[\r\n]/.test(title)) throw new Refusal("bad-input", "A title is one line. Put the rest in the text.");
  if (title.length > LIMITS.titleChars) {
    throw new Refusal("over-limit", `A title has at most ${LIMITS.titleChars} characters. Put the rest in the text.`);
  }
}
