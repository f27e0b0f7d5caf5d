import { bodyOf } from "../../domain/note";
import { DOC } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { byPath } from "../../domain/plan/order";
import type { Plan } from "../../domain/plan/plan";
import { sectionsOf } from "../../notes/prose";
import { named, type Named } from "../naming";
import { absolutePath, type Session } from "../session";
import { clip, some, type Some } from "../wording";

const ROOM = 12_000;

export interface BriefDocument extends Named {
  readonly file: string;
  /** The node that it is attached to. */
  readonly from: string;
  readonly length: number;
  /** The text if it fits, and else its headings. */
  readonly text?: string;
  readonly sections?: string[];
}

/** The documents on a node, its ancestors and the project. The nearest get the room first. */
export function documentsFor(session: Session, plan: Plan, node: PlanNode): Some<BriefDocument> {
  const sources = new Map(
    [node, ...node.ancestors].flatMap((owner) =>
      owner.attached
        .filter(DOC.has)
        .sort(byPath)
        .map((doc) => [doc, owner.title] as const),
    ),
  );
  for (const doc of plan.docs) if (doc.projectWide && !sources.has(doc)) sources.set(doc, plan.project.title);

  let room = ROOM;
  return some([...sources], 30, ([doc, from]) => {
    const text = bodyOf(doc.note).trim();
    const common = { ...named(doc), file: absolutePath(session, doc.path), from, length: text.length };
    if (text.length > room)
      return {
        ...common,
        sections: sectionsOf(text)
          .slice(0, 15)
          .map(({ title }) => clip(title, 60)),
      };
    room -= text.length;
    return { ...common, text };
  });
}
