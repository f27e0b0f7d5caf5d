import { Multimap } from "../../../domain/multimap";
import { folderOf } from "../../../domain/paths";
import { writeFields } from "../../../formats/outline/fields";
import { count } from "../../text-format";
import type { Comparison } from "../comparison";
import { call, few, type Finding } from "../finding";
import { isSource } from "../source-files";

/** The topmost folders of source in which the plan covers no file at all. */
export function unplannedFolders({ plan, snapshot, pathsIn, workOf, commitsTo, present }: Comparison): Finding[] {
  const nodes = plan.nodes.filter((node) => node.status !== "cancelled");
  const lists = new Map(nodes.map(({ note }) => [note.files.join("\n"), note.files]));
  const planned = new Set([""]);
  const cover = (path: string): void => {
    for (let folder = folderOf(path); !planned.has(folder); folder = folderOf(folder)) planned.add(folder);
  };
  // A node whose files have moved is told to follow them, so their new folder needs no node of its own.
  const latestPath = (path: string): string =>
    commitsTo(path)[0]?.changes.find((change) => change.path === path)?.movedTo ?? path;
  for (const globs of lists.values())
    for (const path of pathsIn(globs)) cover(present.has(path) ? path : latestPath(path));
  for (const node of nodes) workOf(node).files.forEach(cover);

  const sources = new Multimap<string, string>();
  for (const path of snapshot.files) {
    let top: string | undefined;
    for (let folder = folderOf(path); !planned.has(folder); folder = folderOf(folder)) top = folder;
    if (top !== undefined && isSource(path)) sources.add(top, path);
  }
  return [...sources.entries()].map(([folder, paths]) => {
    const name = folder
      .slice(folder.lastIndexOf("/") + 1)
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim();
    const outline = `- The ${name} code ${writeFields({ status: "done", files: `${folder}/**` })}`;
    return {
      title: `${folder}/`,
      evidence: `${count(paths.length, "source file")}: ${few(paths.map((path) => path.slice(folder.length + 1)))}`,
      fix: `${call("build_hierarchy", { outline })}, or add it to a node's files`,
    };
  });
}
