import * as z from "zod";
import { claimOn, type CheckedClaim, type Claim, type Claims } from "../domain/claims";
import { digest } from "../domain/ids";
import { NODE } from "../domain/plan/item";
import type { Plan } from "../domain/plan/plan";
import type { Machine } from "./storage";
import type { Store } from "./store";

const claimsSchema = () =>
  z.array(
    z.tuple([
      z.string(),
      z.object({
        role: z.enum(["agent", "shell", "person"]),
        name: z.string(),
        process: z.string().optional(),
        worktree: z.string().optional(),
        since: z.string(),
        unnamed: z.boolean().optional(),
      }),
    ]),
  );
let schema: ReturnType<typeof claimsSchema> | undefined;
/** Nearly every call reads the file, and few change it. */
let last: { text: string; claims: [string, Claim][] } = { text: "[]", claims: [] };

export function claimsPath(machine: Machine, plan: Plan): string {
  return `${machine.folder}/claims/${digest(plan.project.id)}.json`;
}

/** A damaged file knows no claims, and its work is then shown as someone else's. */
export function parseClaims(stored: string | undefined, machine: Machine): Map<string, CheckedClaim> {
  const text = stored ?? "[]";
  try {
    if (text !== last.text) last = { text, claims: (schema ??= claimsSchema()).parse(JSON.parse(text)) };
  } catch {
    return new Map();
  }
  const running = new Map<string, boolean>();
  const check = (claim: Claim): CheckedClaim => {
    const { process, worktree } = claim;
    if (process !== undefined && !running.has(process)) running.set(process, machine.isRunning(process));
    const interrupted = process !== undefined && !running.get(process);
    return {
      ...claim,
      interrupted,
      worktreeGone: interrupted && (worktree === undefined || !machine.hasFolder(worktree)),
    };
  };
  return new Map(last.claims.map(([id, claim]) => [id, check(claim)]));
}

export async function readClaims({ storage, machine }: Store, plan: Plan): Promise<Claims> {
  return parseClaims((await storage.read(claimsPath(machine, plan)))?.text, machine);
}

/** Only the claims that have not lapsed. */
export function formatClaims(plan: Plan, claims: Claims): string {
  const standing = [...claims].filter(([id]) =>
    plan.names.withId(id).some((node) => NODE.has(node) && claimOn(node, claims)),
  );
  return JSON.stringify(
    standing.map(([id, { role, name, process, worktree, since, unnamed }]) => [
      id,
      { role, name, process, worktree, since, unnamed },
    ]),
  );
}
