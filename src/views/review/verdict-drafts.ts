import type { Item } from "../../domain/plan/item";
import type { WithSideEffects } from "../../domain/side-effects";
import type { LineComment } from "../../operations/review/send-back";
import { loadDrafts, saveDrafts } from "../controls/drafts";
import { discardUnsaved, saveUnsaved, unsavedAt } from "../controls/unsaved-text";
import type { ItemProps, PlanProps } from "../view";
import { commentsOn } from "./use-comments";

export const REASON_FIELD = "answer";
const MAX_KEPT = 20;

/** What a verdict took along, kept so that an undo can give it back. */
interface SentDrafts {
  /** The ids of the verdict, and of its undos and redos. */
  readonly changes: readonly string[];
  readonly ref: string;
  readonly reason: string;
  readonly comments: readonly LineComment[];
}

const keyFor = ({ plan }: PlanProps): string => `sent:${plan.project.id}`;

const undoListeners = new Set<(task: Item) => void>();

/** Calls `listener` with each task whose verdict is undone, until the returned function is called. */
export function onVerdictUndone(listener: (task: Item) => void): () => void {
  undoListeners.add(listener);
  return () => void undoListeners.delete(listener);
}

export function draftedReason({ host, plan, item }: ItemProps): string {
  return unsavedAt(host, plan, { ref: item.ref, field: REASON_FIELD })?.text ?? "";
}

/** Gives a verdict with the task's comments, and clears the drafts if `run` succeeds. */
export async function sendDrafts<T extends WithSideEffects | undefined>(
  props: ItemProps,
  reason: string,
  run: (comments: LineComment[]) => Promise<T>,
): Promise<T> {
  const { host, plan, item } = props;
  const [drafted, comments] = [draftedReason(props), commentsOn(props)];
  const result = await run([...comments.written]);
  if (!result?.change) return result;
  comments.remove(...comments.all);
  if (draftedReason(props) === drafted) discardUnsaved(host, plan, { ref: item.ref, field: REASON_FIELD });
  const sent: SentDrafts = { changes: [result.change.id], ref: item.ref, reason, comments: comments.written };
  saveDrafts(host, keyFor(props), [...loadDrafts(host, keyFor(props)), sent].slice(-MAX_KEPT));
  return result;
}

/** Undoing a verdict brings its words back as drafts, and redoing it clears those that were not edited since. */
export function revertDrafts(props: PlanProps, revert: { of: string; id: string; isRedo: boolean }): void {
  const { host, plan } = props;
  const kept = loadDrafts<SentDrafts>(host, keyFor(props));
  const sent = kept.find(({ changes }) => changes.includes(revert.of));
  const item = sent && plan.byRef(sent.ref);
  if (!item) return;
  const updated = kept.map((each) => (each === sent ? { ...each, changes: [...each.changes, revert.id] } : each));
  saveDrafts(host, keyFor(props), updated);
  const [drafted, comments] = [draftedReason({ host, plan, item }), commentsOn({ host, plan, item })];
  const place = { ref: item.ref, field: REASON_FIELD };
  if (revert.isRedo) {
    if (drafted === sent.reason) discardUnsaved(host, plan, place);
    comments.remove(...sent.comments.filter((each) => comments.at(each)?.text === each.text));
  } else {
    if (sent.reason && !drafted) saveUnsaved(host, plan, { ...place, title: item.title, text: sent.reason, base: "" });
    for (const each of sent.comments) if (!comments.at(each)?.text) comments.set(each, each.text);
    for (const listener of undoListeners) listener(item);
  }
}
