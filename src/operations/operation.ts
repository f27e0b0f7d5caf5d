import type * as z from "zod";
import { parseInput, type Shape } from "./input";
import { forNamedAgent, type Session } from "./session";

/** One thing that a user can do, from any interface. */
export interface Operation<S extends Shape = Shape, Result = unknown> {
  readonly name: string;
  /** Agents read this on every turn, so keep it short. */
  readonly description: string;
  /** Flat, since clients choke on anything else. A function, so that no schema is built before it is needed. */
  input(): S;
  readonly readOnly?: boolean;
  /** The one argument that makes an operation write, if it only reads without it. */
  readonly writesWith?: string;
  /** It can delete or overwrite what someone wrote, so a client may ask first. A logged step of a task's life is not. */
  readonly destructive?: boolean;
  /** Part of the working loop, which a client should keep loaded. */
  readonly alwaysLoad?: boolean;
  /** Its reply already fits the limit. Others are paged by a `page` argument, or else cut, with a line that says so. */
  readonly pagesItself?: boolean;
  /** Its reply names its side effects itself. For the others they are added at the end. */
  readonly placesSideEffects?: boolean;
  /** Returns plain data, which survives JSON. Throws a `Refusal`, having changed nothing, on bad input. */
  run(input: z.output<z.ZodObject<S>>, session: Session): Promise<Result>;
  /** The result, as an agent or a person at a shell reads it. `reserved` characters of notices will follow it. */
  reply(result: Result, reserved?: number): string;
}

export type InputOf<O> = O extends { input(): infer S extends Shape } ? z.output<z.ZodObject<S>> : never;
export type ResultOf<O> = O extends { reply(result: infer Result): string } ? Result : never;

export function defineOperation<S extends Shape, Result>(operation: Operation<S, Result>): Operation<S, Result> {
  return operation;
}

/** Checks the input as it came from outside, and runs the operation. */
export async function perform<S extends Shape, Result>(
  operation: Operation<S, Result>,
  input: unknown,
  session: Session,
): Promise<Result> {
  const parsed = parseInput(operation, input);
  return operation.run(parsed, sessionFor(session, parsed));
}

/** A tool's `agent` argument says which of a connection's subagents is calling. */
export function sessionFor(session: Session, { agent }: Record<string, unknown>): Session {
  return forNamedAgent(session, agent as string | undefined);
}
