import { git } from "./git";

/** Rust keeps its tests in the source. Markdown is left out, since a folder of specs holds no tests. */
const TEST_FILES = [":(icase)*test*", ":(icase)*spec*", "*e2e*", "*.cy.*", "*.feature", "*.rs", ":(exclude)*.md"];

/** A test's name may spell an id's hyphens as underscores. */
export async function mentionedInTests(root: string, ids: readonly string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const plain = (id: string): string => id.toLowerCase().replaceAll("_", "-");
  // Git tries patterns one after another, so all the ids of the usual form share one.
  const patterns = new Set(
    ids.map((id) =>
      /^r-[0-9a-z]{8}$/.test(id)
        ? "r[-_][0-9a-z]{8}"
        : `${id.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/[-_]/g, "[-_]")}[0-9]*`,
    ),
  );
  const options = [
    "--untracked",
    "--no-recurse-submodules",
    "--no-line-number",
    "--no-column",
    "--no-color",
    "-hIioE",
    "-f",
    "-",
  ];
  const output = await git(root, ["grep", ...options, "--", ...TEST_FILES], [...patterns].join("\n"));
  const found = new Set(output?.split("\n").map(plain));
  return new Set(ids.filter((id) => found.has(plain(id))));
}
