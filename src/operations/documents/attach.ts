import { bodyOf } from "../../domain/note";
import { phrase, type Named } from "../../domain/phrase";
import { DOC, type Doc, type Item } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import type { PlanChange } from "../../store/plan-change";
import { findScope, named } from "../find-notes";
import { revisionOf } from "../revision";
import { absolutePath, type Session } from "../session";
import { label } from "../text-format";

export interface Saved extends Named {
  readonly file: string;
  readonly revision: string;
}

/** Creates a document or diagram on a node, or on the project. */
export function attach(
  change: PlanChange,
  type: "doc" | "diagram",
  nodeName: string,
  title: string,
  body: string,
): Doc {
  const { plan } = change;
  const node = findScope(plan, nodeName);
  const duplicate = plan.names.named(title, DOC).find((doc) => (node ? doc.targets.includes(node) : doc.projectWide));
  if (duplicate)
    throw new Refusal("duplicate", phrase`${duplicate} is already attached there.`, {
      fix: "Change it with update_doc, or use another title.",
      advice: "Use another title.",
    });
  change.summary = `attached ${title} to ${(node ?? plan.project).title}`;
  return change.create(DOC, { type, title, body, properties: { attached_to: change.linkTo(node ?? plan.project) } });
}

export function saved(session: Session, item: Item): Saved {
  return { ...named(item), file: absolutePath(session, item.path), revision: revisionOf(bodyOf(item.note)) };
}

export function savedText(doc: Saved): string {
  return `Saved ${label(doc)}, revision ${doc.revision}, in ${doc.file}`;
}
