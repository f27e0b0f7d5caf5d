import type { Comparison } from "../comparison";
import { call, finding, type Finding } from "../finding";
import { goneGlobs, withoutLost } from "./gone-files";

/** Lessons about files that no longer exist. Reading a file no longer brings them up, and they may be untrue by now. */
export async function orphanedLessons(comparison: Comparison): Promise<Finding[]> {
  const { lessons } = comparison.plan;
  const gone = await goneGlobs(comparison, lessons);
  return lessons.flatMap((lesson) => {
    const lost = lesson.note.files.filter((glob) => gone.has(glob));
    if (lost.length === 0) return [];
    const { kept, evidence } = withoutLost(comparison, lesson.note.files, lost);
    const fix =
      kept.length > 0
        ? call("update_doc", { doc: lesson.ref, files: kept })
        : `${call("delete_node", { node: lesson.ref })}, or give it the right files with update_doc`;
    return finding(lesson, evidence, fix);
  });
}
