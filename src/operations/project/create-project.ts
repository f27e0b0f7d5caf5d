import { randomId } from "../../domain/ids";
import { foldName } from "../../domain/paths";
import { labelOf } from "../../domain/plan/item";
import { Refusal } from "../../domain/refusal";
import { FORMAT_VERSION, SCHEME_LEVELS, type Scheme } from "../../domain/vocabulary";
import { fileNameFor, withSuffix } from "../../notes/file-names";
import { writeFrontmatter } from "../../notes/properties/patch";
import { asLines } from "../../notes/prose";
import { RESERVED_TYPES } from "../../notes/read-note";
import { schemeWords } from "../../notes/spellings";
import { checkTitleText } from "../../store/plan-change";
import { isSkippedFolder } from "../../store/storage";
import { field } from "../input";
import { defineOperation } from "../operation";
import { projectsNamed } from "../plans";
import { absolutePath } from "../session";
import { label, lines } from "../wording";
import { baseTable } from "./base-table";

export const createProject = defineOperation({
  name: "create_project",
  description:
    "Start a project. Schemes: agile (epic, feature, story, task; default), safe (adds initiative), simple (category, item).",
  input: () => ({
    title: field.line(),
    scheme: field.word(schemeWords).optional(),
    levels: field.list("For custom, top first").optional(),
    text: field.text("What it is, and for whom").optional(),
    review: field.flag("A person accepts all work"),
  }),
  async run(input, session) {
    const { title, review } = input;
    checkTitleText(title);
    const scheme = input.scheme ?? (input.levels?.length ? "custom" : "agile");
    const levels = levelsFor(scheme, input.levels ?? []);
    const prepared = (await session.workspace?.prepareVault()) ?? [];

    return session.store.change(async (draft) => {
      const [existing] = projectsNamed(draft.index, title);
      if (existing) throw new Refusal(`${labelOf(existing.project)} already exists. Use it, or choose another title.`);
      const id = randomId("project");
      // A folder that is already there holds someone's own notes, which must not become part of the plan.
      const taken = new Set((await session.store.storage.list("")).map(foldName));
      const plain = fileNameFor(title);
      const folder = taken.has(foldName(plain)) || isSkippedFolder(plain) ? withSuffix(plain, id.slice(-4)) : plain;
      const path = `${folder}/${plain}.md`;
      const head = writeFrontmatter({
        id,
        type: "project",
        architect: FORMAT_VERSION,
        title: plain === title ? undefined : title,
        scheme,
        levels: scheme === "custom" ? levels : undefined,
        repo: session.workspace?.repo,
        review: review || undefined,
      });
      draft.write(path, head + asLines(input.text ?? "", "\n"));
      draft.write(`${folder}/${plain}.base`, baseTable(folder));
      return {
        result: { id, title, levels, folder: absolutePath(session, folder), prepared },
        account: {
          who: session.caller.name,
          project: id,
          summary: `created the project ${title}`,
          notes: [{ id, path }],
        },
      };
    });
  },
  reply: (project) =>
    lines(
      ...project.prepared,
      `Created ${label(project)} in ${project.folder}`,
      `Levels: ${project.levels.join(" > ")}. Plan its work with build_hierarchy.`,
    ),
});

function levelsFor(scheme: Scheme, typed: readonly string[]): readonly string[] {
  if (scheme !== "custom") {
    if (typed.length > 0)
      throw new Refusal(`The ${scheme} scheme has its own levels. Use the scheme custom, or leave levels out.`);
    return SCHEME_LEVELS[scheme];
  }
  const levels = typed.flatMap((each) => each.split(/[,>]/)).map((level) => level.trim().toLowerCase());
  const isFit = (level: string, at: number): boolean =>
    level !== "" && !RESERVED_TYPES.includes(level) && levels.indexOf(level) === at;
  if (levels.length > 0 && levels.every(isFit)) return levels;
  throw new Refusal(
    `A custom scheme needs levels, top first: different names, and none of ${RESERVED_TYPES.join(", ")}.`,
  );
}
