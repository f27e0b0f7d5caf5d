import * as z from "zod";
import { phrase } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { inlineCode } from "../../notes/log-checks";
import { find, named } from "../find-notes";
import { nodePropertyFields, setNodeProperties } from "../hierarchy/node-properties";
import { field } from "../input";
import { changeStatus } from "../life-cycle/change-status";
import { defineOperation } from "../operation";
import { changePlan } from "../plans";
import { clip, indented, label, lines } from "../text-format";

const CODE_CHARS = 120;

/** A reviewer's remark on one line of a diff. */
export interface LineComment {
  readonly path: string;
  /** In the new file, or for a removed line in the old one. */
  readonly line: number;
  readonly isRemoved?: boolean;
  /** The line itself, by which it can be found once it has moved. */
  readonly code: string;
  readonly text: string;
}

export function placeOf({ path, line, isRemoved }: LineComment): string {
  return `${path}:${line}${isRemoved ? " (removed)" : ""}`;
}

/** A verdict's words and its comments, as the log keeps them and the agent's brief shows them. */
export function reviewText(reason: string | undefined, comments: readonly LineComment[]): string {
  const commentText = (comment: LineComment): string => {
    const code = clip(comment.code, CODE_CHARS);
    return `- ${inlineCode(clip(placeOf(comment), 1_000))}${code && `, at ${inlineCode(code)}`}: ${indented(comment.text)}`;
  };
  return lines(reason?.trim() || (comments.length > 0 && "See the comments."), ...comments.map(commentText));
}

export const sendBack = defineOperation({
  name: "send_back",
  description: "Send work in review back, with a reason and comments on its lines.",
  input: () => ({
    node: field.line(),
    reason: field.text().optional(),
    comments: z
      .array(
        z.object({
          path: z.string(),
          line: z.number(),
          isRemoved: field.flag(),
          code: z.string(),
          text: field.text(),
        }),
      )
      .optional(),
    status: z.enum(["todo", "in-progress"]).optional(),
    release: nodePropertyFields().release,
    assignee: nodePropertyFields().assignee,
    pid: field.pid(),
  }),
  run: ({ reason, comments = [], status = "todo", release, assignee, ...input }, session) =>
    changePlan(session, input, (change) => {
      const node = find(change.plan, NODE, input.node);
      if (node.status !== "in-review")
        throw new Refusal("wrong-status", phrase`${node} is ${node.status}, and no longer in review.`);
      change.tracker.observe(node);
      change.summary = `sent back ${node.title}`;
      const rework = [
        ...(reason?.trim() ? [reason] : []),
        ...comments.map((comment) => `${inlineCode(placeOf(comment))}: ${comment.text}`),
      ];
      changeStatus(change, node, {
        action: "set",
        to: status,
        text: reviewText(reason, comments) || undefined,
        rework,
      });
      setNodeProperties(change, node, { release, assignee });
      return named(node);
    }),
  reply: (node) => `Sent back ${label(node)}.`,
});
