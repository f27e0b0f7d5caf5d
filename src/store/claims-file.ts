import * as z from "zod";
import { claimOn, isOtherRepository, type CheckedClaim, type Claim, type Claims } from "../domain/claims";
import { digest } from "../domain/ids";
import { NODE } from "../domain/plan/item";
import type { Plan } from "../domain/plan/plan";
import type { Machine } from "./storage";
import type { Store } from "./store";

/**
 * A claim has lapsed when its note no longer shows it. Some are kept, since the note may come back, as from `git
 * stash`.
 */
const MAX_LAPSED = 200;

export function claimSchema(): z.ZodType<Claim> {
  return z.object({
    role: z.enum(["agent", "shell", "person"]),
    name: z.string(),
    process: z.string().optional(),
    worktree: z.string().optional(),
    repository: z.string().optional(),
    conversation: z.string().optional(),
    subagent: z.string().optional(),
    task: z.string().optional(),
    since: z.string(),
    unnamed: z.boolean().optional(),
    starts: z.number().optional(),
    feedback: z.number().optional(),
    boxes: z.string().optional(),
    under: z.string().optional(),
  });
}

const claimsSchema = () => z.array(z.tuple([z.string(), claimSchema()]));
let schema: ReturnType<typeof claimsSchema> | undefined;

export function claimsPath(machine: Machine, plan: { readonly project: { readonly id: string } }): string {
  return `${machine.folder}/claims/${digest(plan.project.id)}.json`;
}

/** The latest text that was read, since nearly every call reads the same one again. */
let parsed: { text: string; claims: [string, Claim][] } = { text: "[]", claims: [] };

/** A damaged file gives no claims, so work in progress is then shown as someone else's. */
function claimsIn(text = "[]"): readonly (readonly [string, Claim])[] {
  try {
    if (text !== parsed.text) parsed = { text, claims: (schema ??= claimsSchema()).parse(JSON.parse(text)) };
    return parsed.claims;
  } catch {
    return [];
  }
}

export function parseClaims(stored: string | undefined, machine: Machine): Map<string, CheckedClaim> {
  return checkClaims(claimsIn(stored), machine);
}

export function checkClaims(
  claims: readonly (readonly [string, Claim])[],
  machine: Machine,
): Map<string, CheckedClaim> {
  const running = new Map<string, boolean>();
  const check = (claim: Claim): CheckedClaim => {
    const { process, worktree } = claim;
    if (process !== undefined && !running.has(process)) running.set(process, machine.isRunning(process));
    const interrupted = process !== undefined && !running.get(process);
    // The spread comes last, since V8 is many times slower at adding properties to a spread copy.
    return {
      interrupted,
      worktreeGone: interrupted && (worktree === undefined || !machine.hasFolder(worktree)),
      isInOtherClone:
        interrupted && worktree !== undefined && isOtherRepository(claim.repository, machine.repositoryAt?.(worktree)),
      ...claim,
    };
  };
  return new Map(claims.map(([id, claim]) => [id, check(claim)]));
}

export async function readClaims({ storage, machine }: Store, plan: Plan): Promise<Claims> {
  return parseClaims((await storage.read(claimsPath(machine, plan)))?.text, machine);
}

// prettier-ignore
const STORED_FIELDS = [
  "role", "name", "process", "worktree", "repository", "conversation", "subagent", "task",
  "since", "unnamed", "starts", "feedback", "boxes", "under",
] as const;
type StoredField = (typeof STORED_FIELDS)[number];

/** Leaves out what is found anew each time a claim is read. */
export function storedClaim(claim: Claim): Claim {
  return Object.fromEntries(STORED_FIELDS.map((field) => [field, claim[field]])) as Pick<Claim, StoredField>;
}

export function formatClaims(plan: Plan, claims: Claims): string {
  const isLapsed = (id: string): boolean =>
    !plan.names.withId(id).some((node) => NODE.has(node) && claimOn(node, claims));
  const lapsed = new Set([...claims.keys()].filter(isLapsed));
  const oldest = new Set([...lapsed].slice(0, -MAX_LAPSED));
  const row = (id: string, claim: Claim): unknown[] => [
    id,
    { ...storedClaim(claim), lapsed: lapsed.has(id) || undefined },
  ];
  return JSON.stringify([...claims].flatMap(([id, claim]) => (oldest.has(id) ? [] : [row(id, claim)])));
}

/** A row of the file, for readers that have no plan at hand. `lapsed` is as of the last write. */
export type ClaimRow = [id: string, claim: Claim & { lapsed?: boolean }];

/** None if the file is damaged. */
export function claimRowsIn(text = "[]"): ClaimRow[] {
  try {
    return (JSON.parse(text) as ClaimRow[]).filter(([, claim]) => typeof claim.since === "string");
  } catch {
    return [];
  }
}

export function hasActiveClaim(text: string, process: string): boolean {
  return claimRowsIn(text).some(([, claim]) => claim.process === process && !claim.lapsed);
}
