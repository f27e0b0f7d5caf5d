import { bodyOf } from "../../domain/note";
import { foldName, isInside, nameOf } from "../../domain/paths";
import { phrase } from "../../domain/phrase";
import { DOC, type Doc } from "../../domain/plan/item";
import type { Plan } from "../../domain/plan/plan";
import { Refusal } from "../../domain/refusal";
import { targetsIn } from "../../notes/links";
import { isCanvas } from "../../store/storage";
import type { VaultIndex } from "../../store/vault-index";
import { find, matchesFor } from "../find-notes";

/** The project's own come first. */
export function canvasesIn(index: VaultIndex, plan: Plan): string[] {
  const isOwn = (path: string): number => Number(isInside(path, plan.folder));
  return [...index.paths()].filter(isCanvas).sort((a, b) => isOwn(b) - isOwn(a) || a.localeCompare(b));
}

/** The link target of the canvas that a diagram embeds. */
export function canvasIn(diagram: Doc): string | undefined {
  const body = bodyOf(diagram.note);
  return body.includes("[") ? targetsIn(body).find(isCanvas) : undefined;
}

/** The canvas that a path, name or link means, or that a diagram of this name embeds. */
export function findCanvas(index: VaultIndex, plan: Plan, name: string): { path: string; diagram?: Doc } {
  const target = (targetsIn(name)[0] ?? name).replaceAll("\\", "/");
  const diagram = isCanvas(target) || matchesFor(plan, DOC, name).length === 0 ? undefined : find(plan, DOC, name);
  const embedded = diagram && canvasIn(diagram);
  const wanted = embedded ?? (isCanvas(target) ? target : `${target}.canvas`);

  const typed = foldName(`/${wanted.replace(/^(?:\.{0,2}\/)+/, "")}`);
  const sameName = index.pathsNamed(nameOf(wanted));
  const exact = sameName.filter((path) => foldName(`/${path}`) === typed);
  const ending = sameName.filter((path) => foldName(`/${path}`).endsWith(typed));
  const own = ending.filter((path) => isInside(path, plan.folder));
  const [path, ...others] = [exact, own, ending].find((paths) => paths.length > 0) ?? [];
  if (path && others.length === 0) return { path, diagram: embedded ? diagram : undefined };
  if (path)
    throw new Refusal("ambiguous", `"${wanted}" is ambiguous. Name one by its path: ${[path, ...others].join("; ")}.`);
  if (diagram && !embedded)
    throw new Refusal("bad-input", phrase`${diagram} embeds no canvas, and only a canvas can be applied.`);
  const known = canvasesIn(index, plan).slice(0, 20).join("; ");
  throw new Refusal(
    "not-found",
    `There is no canvas "${wanted.slice(0, 200)}" in the vault. It has: ${known || "none"}.`,
  );
}
