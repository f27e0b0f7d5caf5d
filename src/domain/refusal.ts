/** A call that changed nothing. The message says how to get it right. */
export class Refusal extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
