import { digest } from "../../domain/ids";
import { emptyImportedPlan, notesOf, type ImportedPlan, type SourceFile } from "../imported-plan";
import { isBoardWithCards } from "./kanban/kanban";
import { translatorWith } from "./languages/translator";
import { checkedPlan, cleanFiles, readSource } from "./read-source";
import { findSpecs, isBacklogFile, type SourcePlace } from "./specs/find-specs";
import { filledFiles } from "./specs/spec-source";
import { startedFirst } from "./specs/work";

export interface ReadSource {
  readonly format: { readonly id: string; readonly name: string };
  readonly importedPlan: ImportedPlan;
  /** Tells this source's notes from those of another one of the format, where their keys don't. */
  readonly scope?: string;
}

/** A markdown file at the top of the folder that is imported, unless that is Backlog.md's. */
const TOP_NOTE = /^(?!\.?backlog\/)(?:[^/]+\/)?[^/]+\.md$/i;
const MARKDOWN_PLAN = /(?:^|\/)(?:plan|roadmap|todo)\.md$/i;
const TOOL_FILE = /(?:^|\/)(?:tasks\.json|issues\.jsonl)$/i;

/** Reads every plan that the files hold. */
export async function readSources(
  given: readonly SourceFile[],
  place: SourcePlace,
  mapping?: readonly string[],
): Promise<ReadSource[]> {
  const files = cleanFiles(given);
  const { found, rest } = findSpecs(files, place);
  const sources: ReadSource[] = [...found].map(([format, folders]) => {
    const plan = emptyImportedPlan();
    for (const folder of folders) format.read({ ...folder, files: filledFiles(folder.files, plan) }, plan);
    return {
      format,
      importedPlan: { ...plan, nodes: startedFirst(plan.nodes), isMatchedByKey: true },
    };
  });
  const add = async (group: readonly SourceFile[]): Promise<void> => {
    const source = await readSource(group, translatorWith(mapping));
    const isUnnamed = ["markdown", "kanban"].includes(source.format.id) && !source.importedPlan.isExported;
    sources.push({ ...source, scope: isUnnamed ? digest(place.identify(group[0]!.path)) : undefined });
  };

  const toolFiles = rest.filter(
    ({ path, text }) => text && (TOOL_FILE.test(path) || (TOP_NOTE.test(path) && isBoardWithCards(text))),
  );
  const summaries = rest.filter(
    (file) => TOP_NOTE.test(file.path) && MARKDOWN_PLAN.test(file.path) && !toolFiles.includes(file),
  );
  const others = rest.filter((file) => !toolFiles.includes(file) && !summaries.includes(file));
  const isAlone = sources.length + toolFiles.length + summaries.length === 0;
  const hasBacklog = isAlone || others.some(({ path }) => isBacklogFile(path));
  if (hasBacklog) await add(others);
  for (const file of toolFiles) await add([file]);
  const hasTasks = sources.some(({ importedPlan }) => importedPlan.nodes.length > 0);
  if (!hasTasks) for (const file of summaries) await add([file]);

  const { warnings } = sources[0]!.importedPlan;
  for (const { path } of hasTasks ? summaries : [])
    warnings.push({ what: "Skipped, since it may only sum up a tool's plan; name it to import it", item: path });
  for (const { path, text } of hasBacklog ? [] : others)
    if (text) warnings.push({ what: "Skipped a file that is part of no plan", item: path });
  const specs = sources.slice(0, found.size);
  const isEmpty = (source: ReadSource): boolean => notesOf(source.importedPlan).length === 0;
  // A tool that was set up and never used is no reason to refuse the plans beside it.
  for (const source of specs)
    if (!isEmpty(source) || sources.every(isEmpty)) checkedPlan(source.importedPlan, source.format.name, files);
  return sources;
}
