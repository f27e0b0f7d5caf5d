import * as z from "zod";
import type { SourceFile } from "../../imported-plan";
import { normalId } from "./ids";
import { partsOf, sectionNamed } from "./parts";
import { allWork, isFinished, type Work } from "./work";

function wavesIn(tasksFile: SourceFile | undefined): string[][] {
  const section = sectionNamed(partsOf(tasksFile), /dependency graph/i);
  const text = section?.source.slice(section.start, section.end) ?? "";
  try {
    const graph = z.object({ waves: z.array(z.object({ tasks: z.array(z.coerce.string()) })) });
    return graph
      .parse(JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)))
      .waves.map(({ tasks }) => tasks);
  } catch {
    // The graph is often only a drawing. The file's order is then all that is known.
    return [];
  }
}

/**
 * Follows the "Task Dependency Graph", in which the tasks of one wave may run side by side. A task waits for the earlier
 * waves' tasks that are above it in the file, and for a checkpoint, which is in no wave.
 */
export function followWaves(tasksFile: SourceFile | undefined, tasks: readonly Work[]): void {
  const waves = new Map(wavesIn(tasksFile).flatMap((ids, wave) => ids.map((id) => [normalId(id), wave] as const)));
  const waveOf = ({ id }: Work): number => waves.get(id ?? "") ?? NaN;
  const above: Work[] = [];
  const open = (works: readonly Work[]): Work[] =>
    works.flatMap((work) => (isFinished(work) ? [] : [work, ...open(work.children)]));
  for (const task of open(tasks)) {
    task.isUnordered = allWork([task]).some((each) => waveOf(each) >= 0);
    if (task.children.length > 0) continue;
    if (task.isUnordered) {
      const earlier = above.filter((other) => !(waveOf(other) >= waveOf(task)));
      const isImplied = (other: Work, at: number): boolean =>
        earlier.slice(at + 1).some((later) => waveOf(later) > waveOf(other));
      task.waitsFor = [...(task.waitsFor ?? []), ...earlier.filter((other, at) => !isImplied(other, at))];
    }
    if (!task.isOptional) above.push(task);
  }
}
