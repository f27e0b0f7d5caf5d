import { checkFaultsIn } from "../../domain/checks/check-faults";
import { blocksChildren } from "../../domain/life-cycle/status-traits";
import type { NodeNote, Note } from "../../domain/note";
import type { NoteKey } from "../../domain/properties/tables";
import { unlessRefused } from "../../domain/refusal";
import type { Status } from "../../domain/vocabulary";
import { appendToLog } from "../log";
import { readFrontmatter } from "../properties/frontmatter";
import { patchProperties } from "../properties/patch";
import { propertyKey } from "../properties/property";
import { readNote } from "../read-note";
import type { Merged } from "./conflict";
import { withLineEndsOf, withPlainLineEnds } from "./line-ends";
import { commonLines } from "./line-regions";
import { mergeBodies, splitBodies } from "./merge-body";
import { linesOf, textOf } from "./merge-lines";
import { addedEntries, asRemarks } from "./merge-log";
import { mergeProperties, splitProperties, type Preference, type TypedProperties } from "./merge-properties";
import { opposedDecisions } from "./merge-proposal";
import { decideWork, hasAdded, STARTS, type NodeWork, type WorkOutcome } from "./merge-work";
import { changedSide, mapSides, mergeValue, otherSide, type Side, type Sides } from "./sides";

export interface NoteVersion {
  readonly text: string;
  /** A node's own status, where the caller knows its children. */
  readonly own?: Status;
}

export interface MergedNote extends Merged {
  /** A node's own status. */
  readonly own?: Status;
  /** Both sides worked on the node, and this side's start no longer counts. */
  readonly lostStart?: "local" | "remote";
  /** It was finished on one side and got new criteria on the other, and so is in review. */
  readonly needsReview?: boolean;
}

/** Merges one markdown file. Without a `base`, both sides made it. */
export function mergeNote(base: NoteVersion | undefined, local: NoteVersion, remote: NoteVersion): MergedNote {
  // Ordered by their texts, so that it doesn't matter who merges.
  const remoteSide: Side = remote.text <= local.text ? "first" : "second";
  const [first, second] = remoteSide === "first" ? [remote, local] : [local, remote];
  const versions = { base: base ?? { text: sharedText(first.text, second.text) }, first, second };
  const typed = mapSides(versions, ({ text }) => text);
  const plain = mapSides(versions, ({ text, own }) => ({ text: withPlainLineEnds(text), own }));
  const merged = mergeParts(plain, remoteSide, base !== undefined);
  const side = base && changedSide(typed);
  return side
    ? { ...merged, text: typed[side], conflicts: [] }
    : { ...merged, text: withLineEndsOf(typed, merged.text) };
}

function sharedText(first: string, second: string): string {
  const [a, b] = [first, second].map((text) => split(withPlainLineEnds(text))) as [Split, Split];
  const shared = [...(a.properties ?? [])].filter(([key, { text }]) => b.properties?.get(key)?.text === text);
  const lines = shared.map(([, { text }]) => text).join("");
  return (lines && `---\n${lines}---\n`) + textOf(commonLines(linesOf(a.body), linesOf(b.body)));
}

interface Split {
  readonly opening: string;
  /** Undefined if they can't be told apart. */
  readonly properties: TypedProperties | undefined;
  readonly closing: string;
  readonly body: string;
}

function split(text: string): Split {
  const { start = 0, end = 0, bodyStart = 0, fault } = readFrontmatter(text) ?? {};
  const properties = fault ? undefined : splitProperties(text.slice(start, end));
  return {
    opening: text.slice(0, start),
    properties,
    closing: text.slice(end, bodyStart),
    body: text.slice(bodyStart),
  };
}

export const noteIn = (text: string): Note | undefined => readNote("Note.md", { text }, "");

function mergeParts(versions: Sides<NoteVersion>, remote: Side, hasBase: boolean): MergedNote {
  const texts = mapSides(versions, ({ text }) => text);
  const parts = mapSides(texts, split);
  const notes = mapSides(texts, noteIn);
  const { base, first, second } = mapSides(parts, ({ properties }) => properties);
  if (!base || !first || !second) return orOneSide(mergeBodies(splitBodies(texts)), texts, notes);

  const bodies = splitBodies(mapSides(parts, ({ body }) => body));
  const work = workIn(versions, notes, (side) => addedEntries(bodies.logs, side));
  const outcome = work && decideWork(work, remote);
  const loser = outcome?.isContested ? otherSide(outcome.winner) : undefined;
  const logs = loser ? asRemarks(bodies.logs, loser, [...STARTS, "accepted"]) : bodies.logs;
  const body = mergeBodies({ ...bodies, logs });

  const preferences = preferencesFor(outcome);
  // Two people who each made the project: the claims on the remote's side are kept under its id.
  if (!hasBase) preferences.set("id", { side: remote, how: "quietly" });
  const decisions = opposedDecisions(notes);
  if (decisions) preferences.set("status", { side: decisions.winner, how: "always" });
  const withProperties = ({ text, conflicts }: Merged): Merged => {
    const fence = (name: "opening" | "closing"): string =>
      mergeValue(mapSides(parts, (each) => each[name])) || (text && "---\n");
    return {
      text: fence("opening") + text + fence("closing") + body.text,
      conflicts: [...(decisions ? [decisions.conflict] : []), ...conflicts, ...body.conflicts],
    };
  };
  // Some YAML, such as an anchor, can't be changed one property at a time.
  const properties = unlessRefused(() => mergeProperties({ base, first, second }, preferences));
  const combined = properties && withProperties(properties);
  const merged =
    combined && !hasNewFault(combined.text, notes)
      ? combined
      : orOneSide(withProperties(keepFirst(propertiesText(first), propertiesText(second))), texts, notes);
  if (!work || !outcome) return merged;

  const winner = work[outcome.winner];
  const inReview = withReviewIfUnchecked(merged.text, work.base, winner);
  return {
    text: inReview ?? merged.text,
    conflicts: [...outcome.conflicts, ...merged.conflicts],
    own: inReview ? "in-review" : winner.own,
    lostStart: loser && hasAdded(work[loser], ...STARTS) ? (loser === remote ? "remote" : "local") : undefined,
    needsReview: inReview !== undefined,
  };
}

function faultsOf(note: Note | undefined): string[] {
  const faults = note?.type === "requirement" ? [...note.faults, ...checkFaultsIn(note)] : (note?.faults ?? []);
  return faults.map(({ property, message }) => property ?? message);
}

function hasNewFault(text: string, { first, second }: Sides<Note | undefined>): boolean {
  if (first?.broken || second?.broken) return false;
  const known = [...faultsOf(first), ...faultsOf(second)];
  return faultsOf(noteIn(text)).some((fault) => !known.includes(fault));
}

/** Two good notes never merge into a faulty one. */
function orOneSide(merged: Merged, { first, second }: Sides<string>, notes: Sides<Note | undefined>): Merged {
  return hasNewFault(merged.text, notes) ? keepFirst(first, second) : merged;
}

function keepFirst(first: string, second: string): Merged {
  return { text: first, conflicts: [{ kind: "text", kept: first, other: second }] };
}

function propertiesText(properties: TypedProperties): string {
  return [...properties.values()].map(({ text, below }) => text + below).join("");
}

function workIn(
  versions: Sides<NoteVersion>,
  notes: Sides<Note | undefined>,
  addedBy: (side: Side) => NodeWork["added"],
): Sides<NodeWork> | undefined {
  if (notes.first?.type !== "node" || notes.second?.type !== "node") return undefined;
  const workOf = (side: keyof Sides<unknown>): NodeWork => {
    const read = notes[side];
    const note = read?.type === "node" ? read : (noteIn("---\ntype: task\n---\n") as NodeNote);
    const own = versions[side].own ?? (blocksChildren(note.status) ? note.status : (note.ownStatus ?? note.status));
    return { note, own, added: side === "base" ? [] : addedBy(side) };
  };
  return { base: workOf("base"), first: workOf("first"), second: workOf("second") };
}

function preferencesFor(outcome: WorkOutcome | undefined): Map<string, Preference> {
  const preferences = new Map<string, Preference>();
  const prefer = (how: Preference["how"], ...keys: NoteKey[]): void => {
    for (const key of keys) preferences.set(propertyKey(key), { side: outcome?.winner ?? "first", how });
  };
  prefer("quietly", "order");
  if (!outcome) return preferences;
  prefer("always", "status", "own_status");
  prefer(outcome.isContested ? "always" : "asking", "assignee");
  prefer("asking", "pull_request");
  // The log has the other side's branch. A stamp that is left out only asks for a recheck.
  prefer("quietly", "branch", "held_to", "held_wording");
  return preferences;
}

/** Sends finished work to review if the other side added boxes or commands, which nobody has met or run. */
function withReviewIfUnchecked(text: string, base: NodeWork, winner: NodeWork): string | undefined {
  const completion = winner.added.findLast(({ event }) => event.type === "completed" || event.type === "accepted");
  const note = completion && winner.own === "done" && base.own !== "done" ? noteIn(text) : undefined;
  if (note?.type !== "node" || note.broken) return undefined;
  const added = [
    ...note.content.unmetBoxes.filter((box) => !winner.note.content.unmetBoxes.includes(box)),
    ...note.verify.filter((command) => !winner.note.verify.includes(command)),
  ];
  if (added.length === 0) return undefined;
  const event = {
    type: "review-asked",
    text: `It was finished without these, which another clone added: ${added.join("; ")}`,
  } as const;
  const time = note.content.log.findLast((entry) => entry.time)?.time;
  const logged =
    text.slice(0, note.bodyStart) + appendToLog(text.slice(note.bodyStart), { time, who: "merge", event }, "\n");
  return patchProperties(logged, { status: "in-review", own_status: undefined });
}
