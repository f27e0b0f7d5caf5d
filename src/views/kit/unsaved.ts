import { useReducer } from "preact/hooks";
import type { Plan } from "../../domain/plan/plan";
import type { Host } from "../host";
import type { Shown } from "./shown";

/** Text that was typed and not yet saved. It is kept on the device, so it outlasts the selection and the window. */
export interface Unsaved {
  readonly ref: string;
  /** The note's, in case it is deleted meanwhile. */
  readonly title: string;
  readonly field: string;
  readonly text: string;
  /** What the field held when the typing began. */
  readonly base: string;
}

const keyFor = (plan: Plan): string => `unsaved:${plan.project.id}`;

export function unsavedIn(host: Host, plan: Plan): Unsaved[] {
  return JSON.parse(host.recall(keyFor(plan)) ?? "[]") as Unsaved[];
}

const isAt = (ref: string, field: string) => (each: Unsaved) => each.ref === ref && each.field === field;

export function discard(host: Host, plan: Plan, { ref, field }: Pick<Unsaved, "ref" | "field">): void {
  host.remember(keyFor(plan), JSON.stringify(unsavedIn(host, plan).filter((each) => !isAt(ref, field)(each))));
}

export interface Typing {
  /** Undefined while nothing is typed. */
  readonly typed: Unsaved | undefined;
  readonly type: (text: string, base?: string) => void;
  readonly cancel: () => void;
  /** Lets go of the text once `save` has succeeded, unless more was typed meanwhile. */
  readonly commit: (save: (typed: Unsaved) => Promise<unknown>) => Promise<void>;
}

/** The fields being saved, so that Enter and the blur after it save once. */
const saving = new Set<string>();

/** One field's unsaved text. `value` is what the note holds now. */
export function useTyping({ host, plan, item }: Shown, field: string, value = ""): Typing {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const { ref, title } = item;
  const read = (): Unsaved | undefined => unsavedIn(host, plan).find(isAt(ref, field));
  const type = (text: string, base = read()?.base ?? value): void => {
    const others = unsavedIn(host, plan).filter((each) => !isAt(ref, field)(each));
    host.remember(keyFor(plan), JSON.stringify([...others, { ref, title, field, text, base }]));
    redraw(0);
  };
  const cancel = (): void => {
    discard(host, plan, { ref, field });
    redraw(0);
  };
  const commit: Typing["commit"] = async (save) => {
    const typed = read() ?? { ref, title, field, text: value, base: value };
    const key = `${ref} ${field} ${typed.text}`;
    if (saving.has(key)) return;
    saving.add(key);
    const isSaved = await save(typed).finally(() => saving.delete(key));
    const now = read();
    if (!isSaved || !now) return;
    if (now.text === typed.text) cancel();
    else type(now.text, typed.text);
  };
  return { typed: read(), type, cancel, commit };
}
