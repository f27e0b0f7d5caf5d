import { folderOf, foldName, joinPath } from "../../../domain/paths";
import { Refusal } from "../../../domain/refusal";
import { booleanWords } from "../../../domain/spellings";
import type { Role } from "../../../domain/workflow/roles";
import { readFrontmatter } from "../../../notes/properties/frontmatter";
import { PropertyReader } from "../../../notes/property-reader";
import { paragraphs, section } from "../../text-format";
import { ARCHITECT, REPLANNING_ARCHITECT } from "./architect";
import { CODER } from "./coder";
import { PLACEHOLDERS, type PromptContext } from "./placeholders";
import { PLANNER } from "./planner";
import { PRODUCT_MANAGER } from "./product-manager";
import { CODE_RESEARCHER, WEB_RESEARCHER } from "./researchers";

export const TEMPLATES: Record<Role, string> = {
  "product-manager": PRODUCT_MANAGER,
  architect: ARCHITECT,
  "replanning-architect": REPLANNING_ARCHITECT,
  "code-researcher": CODE_RESEARCHER,
  "web-researcher": WEB_RESEARCHER,
  planner: PLANNER,
  coder: CODER,
};

const PLACEHOLDER = /\{\{ *(\w+) *\}\}/g;

export function promptFor(context: PromptContext, role: Role): string {
  return fill(templateFor(context, role), context);
}

/** What the project adds to a role's prompt, or puts in its place. */
export function ownInstructions(context: PromptContext, role: Role): string {
  return fill(projectNote(context, role)?.text ?? "", context);
}

/** One pass, so that text put into the template is never read as a template. */
function fill(template: string, context: PromptContext): string {
  return template.replace(PLACEHOLDER, (typed, name: string) =>
    Object.hasOwn(PLACEHOLDERS, name) ? PLACEHOLDERS[name]!(context) : typed,
  );
}

/** The text of a prompt's file. Its reader has the file's path, and can tell the others from that. */
export function promptFileFor(context: PromptContext, role: Role): string {
  const stored = { ...context, isStored: true };
  const { project } = context.plan;
  const code =
    project.note.repo === undefined
      ? "your working folder"
      : `your own checkout of the folder that repo names in VAULT/${project.path}`;
  const key = `In the paths above, VAULT is the vault's folder: this file lies below ${PLACEHOLDERS.folder!(stored)}. CODE is ${code}.`;
  return paragraphs(promptFor(stored, role), key);
}

function templateFor(context: PromptContext, role: Role): string {
  const own = projectNote(context, role);
  if (own?.replaces) {
    const hasRequirements = [...own.text.matchAll(PLACEHOLDER)].some(([, name]) => name === "requirements");
    return paragraphs(own.text, !hasRequirements && section("Binding requirements", "{{requirements}}"));
  }
  const shared = role === "replanning-architect" ? projectNote(context, "architect") : undefined;
  const additions = paragraphs(!shared?.replaces && shared?.text, own?.text);
  return paragraphs(TEMPLATES[role], section("This project's own instructions", additions && `\n${additions}`));
}

/** `Prompts/<role>.md` in the project's folder. */
function projectNote({ session, plan }: PromptContext, role: Role): { text: string; replaces: boolean } | undefined {
  const { index } = session.store;
  const folder = foldName(joinPath(plan.folder, "Prompts"));
  const path = [role, role.replace("-", " "), role.replace("-", "_")]
    .flatMap((name) => index.pathsNamed(name))
    .find((each) => foldName(folderOf(each)) === folder);
  const file = path === undefined ? undefined : index.fileAt(path);
  if (!file) return undefined;
  const frontmatter = readFrontmatter(file.text);
  const reader = new PropertyReader(frontmatter?.properties);
  const replaces = reader.word("replace", booleanWords) === "true";
  const fault = file.unreadable ? `The file ${file.unreadable}` : (frontmatter?.fault ?? reader.faults[0])?.message;
  if (fault) throw new Refusal("broken-note", `The prompt ${path} can't be read. ${fault}. Repair it first.`);
  const body = file.text.slice(frontmatter?.bodyStart ?? 0);
  return { text: body.replaceAll("\r\n", "\n").trim(), replaces };
}
