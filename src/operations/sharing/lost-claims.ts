import { claimedTasks, claimOn, isSameWorktree, type Claim } from "../../domain/claims";
import { digest } from "../../domain/ids";
import type { Named } from "../../domain/phrase";
import { NODE } from "../../domain/plan/item";
import { claimsPath, formatClaims, parseClaims, storedClaim } from "../../store/claims-file";
import type { Machine } from "../../store/storage";
import type { Transaction } from "../../store/transaction";
import type { Session } from "../session";
import { clip, label } from "../text-format";

/** A task that another machine started first, took over, ended or deleted. It is kept until its claimant has been told. */
interface LostClaim {
  readonly task: Named;
  readonly claim: Claim;
  readonly isDeleted?: boolean;
}

const folderIn = (machine: Machine): string => `${machine.folder}/sync/lost`;

/**
 * Call it before a merge. The result ends the claims that the merge has overruled, and returns their tasks. Their notes
 * alone can't tell, since agents on two machines often have one name.
 */
export async function watchClaims(
  transaction: Transaction,
  machine: Machine,
): Promise<(lostStarts: readonly Named[]) => Named[]> {
  const { index } = transaction;
  const files = [...index.projects].map(([folder, project]) => ({ folder, path: claimsPath(machine, { project }) }));
  await transaction.load(files.map(({ path }) => path));
  const before = files.flatMap(({ folder, path }) => {
    const claims = parseClaims(transaction.textOf(path), machine);
    // Without claims, the plan's notes need not be parsed.
    const tasks = claims.size > 0 ? claimedTasks(index.planIn(folder)!, claims) : [];
    return tasks.length > 0
      ? [{ folder, path, claims, held: tasks.map(({ node, claim }) => ({ id: node.id, title: node.title, claim })) }]
      : [];
  });

  return (lostStarts) =>
    before.flatMap(({ folder, path, claims, held }) => {
      const plan = index.planIn(folder);
      const lost = held.flatMap(({ id, title, claim }): LostClaim[] => {
        if (plan?.names.withId(id).length === 0)
          return [{ task: { id, title }, claim: storedClaim(claim), isDeleted: true }];
        const node = plan?.byRef(id);
        if (!node || !NODE.has(node)) return [];
        const isLost = !claimOn(node, claims) || lostStarts.some((task) => task.id === id);
        return isLost ? [{ task: { id, title: node.title }, claim: storedClaim(claim) }] : [];
      });
      for (const each of lost) {
        claims.delete(each.task.id);
        transaction.write(`${folderIn(machine)}/${digest(each.task.id + transaction.id)}.json`, JSON.stringify(each));
      }
      if (plan && lost.length > 0) transaction.write(path, formatClaims(plan, claims));
      return lost.map(({ task }) => task);
    });
}

/** Tells a caller, once, of its lost claims. `named` is the node of the call, which tells an unnamed subagent. */
export async function lostClaimNotices(session: Session, named: string | undefined): Promise<string[]> {
  const { sharing, caller, store } = session;
  if (!sharing || sharing.mode() === "off") return [];
  const { storage, machine } = store;
  const notices: string[] = [];
  for (const name of await storage.list(folderIn(machine))) {
    const path = `${folderIn(machine)}/${name}`;
    const { task, claim, isDeleted } = parseLostClaim((await storage.read(path))?.text) ?? {};
    if (task && claim) {
      const isRunning = claim.process !== undefined && machine.isRunning(claim.process);
      const isHere = isRunning && caller.process ? claim.process === caller.process : isSameWorktree(claim, caller);
      const isNamed = claim.name === caller.name || named === task.id || named === task.title;
      if (claim.role !== caller.role || !isHere || !isNamed) continue;
      const lost = label({ ...task, title: clip(task.title, 200) });
      notices.push(
        isDeleted
          ? `Your task ${lost} was deleted on another machine, and its note is in the vault's .trash. Stop work on it, tell the user of any commits that you made for it, and take another with start_task.`
          : `${lost} is no longer yours: another machine started it first, took it over or ended it (get_node has its log). Stop work on it, and take another with start_task. Your log entries and commits are kept; name the commits with log_progress, so that they can be used.`,
      );
    }
    await storage.erase(path);
  }
  return notices;
}

function parseLostClaim(text = ""): LostClaim | undefined {
  try {
    const lost = JSON.parse(text) as LostClaim;
    return typeof lost.task.title === "string" && typeof lost.claim.name === "string" ? lost : undefined;
  } catch {
    return undefined;
  }
}
