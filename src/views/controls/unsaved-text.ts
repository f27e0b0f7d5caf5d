import { useReducer } from "preact/hooks";
import type { Plan } from "../../domain/plan/plan";
import type { Host } from "../host";
import type { ItemProps } from "../view";
import { loadDrafts, saveDrafts, useDrafts } from "./drafts";

/** Text that was typed and not yet saved. It is kept on the device, so it outlasts the selection and the window. */
export interface UnsavedText {
  readonly ref: string;
  /** The note's title, to show if the note is deleted meanwhile. */
  readonly title: string;
  readonly field: string;
  readonly text: string;
  /** What the field held when the typing began. */
  readonly base: string;
}

const keyFor = (plan: Plan): string => `unsaved:${plan.project.id}`;

export function unsavedIn(host: Host, plan: Plan): UnsavedText[] {
  return loadDrafts(host, keyFor(plan));
}

type Place = Pick<UnsavedText, "ref" | "field">;

const isAt = (place: Place, { ref, field }: UnsavedText): boolean => ref === place.ref && field === place.field;

const allBut = (host: Host, plan: Plan, place: Place): UnsavedText[] =>
  unsavedIn(host, plan).filter((each) => !isAt(place, each));

export function unsavedAt(host: Host, plan: Plan, place: Place): UnsavedText | undefined {
  return unsavedIn(host, plan).find((each) => isAt(place, each));
}

export function saveUnsaved(host: Host, plan: Plan, unsaved: UnsavedText): void {
  saveDrafts(host, keyFor(plan), [...allBut(host, plan, unsaved), unsaved]);
}

export function discardUnsaved(host: Host, plan: Plan, place: Place): void {
  saveDrafts(host, keyFor(plan), allBut(host, plan, place));
}

export interface UnsavedField {
  /** Undefined while nothing is typed. */
  readonly unsaved: UnsavedText | undefined;
  /** The note may then already hold the text, which is no change by someone else. */
  readonly isSaving: boolean;
  readonly setText: (text: string, base?: string) => void;
  readonly cancel: () => void;
  /** Calls `save`, and clears the unsaved text if it succeeds, unless more was typed meanwhile. */
  readonly commit: (save: (unsaved: UnsavedText) => Promise<unknown>) => Promise<void>;
}

/** The texts being saved, by field, so that Enter and the blur after it save once. */
const saving = new Map<string, string>();

/** One field's unsaved text. `value` is what the note holds now. */
export function useUnsavedField({ host, plan, item }: ItemProps, field: string, value = ""): UnsavedField {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const { ref, title } = item;
  const key = `${ref} ${field}`;
  const read = (): UnsavedText | undefined => unsavedAt(host, plan, { ref, field });
  const setText = (text: string, base = read()?.base ?? value): void => {
    saveUnsaved(host, plan, { ref, title, field, text, base });
    redraw(0);
  };
  const cancel = (): void => {
    discardUnsaved(host, plan, { ref, field });
    redraw(0);
  };
  const commit: UnsavedField["commit"] = async (save) => {
    const unsaved = read() ?? { ref, title, field, text: value, base: value };
    if (saving.get(key) === unsaved.text) return;
    saving.set(key, unsaved.text);
    const isSaved = await save(unsaved).finally(() => saving.delete(key));
    const now = read();
    if (!isSaved || !now) return redraw(0);
    if (now.text === unsaved.text) cancel();
    else setText(now.text, unsaved.text);
  };
  return { unsaved: useDrafts(read), isSaving: saving.has(key), setText, cancel, commit };
}
