import { TFile, TFolder, Vault, type App, type TAbstractFile } from "obsidian";
import type { Plan } from "../../domain/plan/plan";
import { messageForPerson } from "../../domain/refusal";
import { isSourceTextFile, sourceText } from "../../formats/import/source-text";
import { checkImportSize, type SourceFile } from "../../formats/imported-plan";
import { fileNameFor } from "../../notes/file-names";
import type { InputOf } from "../../operations/operation";
import { projectsNamed } from "../../operations/plans";
import { count } from "../../operations/text-format";
import { exportFormats, exportPlan } from "../../operations/transfer/export-plan";
import { importPlan } from "../../operations/transfer/import-plan";
import { importText, type ImportResult } from "../../operations/transfer/import-report";
import { runOperation } from "../../views/actions/run-operation";
import { showForm, type Field } from "../../views/controls/dialog";
import { currentPlan, itemAt } from "../../views/navigation/current-plan";
import { openPlan } from "../workspace/open-view";
import type { CommandContext } from "./command-context";
import { isImportable } from "./importable";
import { pickFrom } from "./pickers";

const FORMAT_NAMES = { markdown: "Markdown outline", csv: "CSV", json: "JSON", mermaid: "Mermaid" };

export function askToExport(plan: Plan, { host, within }: CommandContext): Promise<boolean> {
  const options = exportFormats.all.map((value) => ({ value, label: FORMAT_NAMES[value] }));
  return showForm(within, {
    title: `Export ${plan.project.title}`,
    text: "The file goes where Obsidian puts attachments.",
    action: "Export",
    fields: { format: { label: "Format", options } },
    async submit({ format }) {
      const { text, extension, problems } = await runOperation(host, plan, exportPlan, {
        format: exportFormats.read(format),
      });
      // A file with the project's exact name would capture the links meant for the project's note.
      await host.saveFile(`${fileNameFor(plan.project.title)} export.${extension}`, new Blob([text]));
      if (problems > 0) host.notify(`The plan has ${count(problems, "problem")}, so parts may be missing.`);
    },
  });
}

export function askToImport(context: CommandContext): void {
  const { app, host } = context;
  const open = app.workspace.getActiveFile();
  const sources = app.vault.getAllLoadedFiles().filter((file) => isImportable(file) && !itemAt(host, file.path));
  pickFrom(app, {
    placeholder:
      "Import a markdown plan, a Kanban board, tasks.json, issues.jsonl, a CSV file, or a folder of tasks or specs",
    values: sources.sort((a, b) => Number(b === open) - Number(a === open)),
    textOf: ({ path }) => path,
    onChoose: (source) =>
      void importFrom(source, context).catch((error: unknown) => host.notify(messageForPerson(error))),
  });
}

const ASSIGNED_FIELD: Field = {
  label: "Work that is assigned to someone",
  options: [
    { value: "keep", label: "Leave it to them" },
    { value: "offer", label: "Offer it to agents" },
  ],
};
const NAMES_FIELD: Field = {
  label: "Other names, for columns, statuses or lanes that are not recognized",
  placeholder: "Yhteenveto=Summary\nValmis=Done",
  multiline: true,
  optional: true,
};

/** Asks where to import, shows a preview, and writes only once that is confirmed. */
export async function importFrom(source: TAbstractFile, { app, host, within }: CommandContext): Promise<void> {
  const files = await filesOf(app, source);
  const folder = source.path.slice(0, -source.name.length);
  const title = `Import ${source.name}`;
  const project = currentPlan(host)?.project.title ?? source.name.replace(/\.\w+$/, "");
  const takesMapping = files.some(({ path, text }) => /\.csv$/i.test(path) || text.includes("kanban-plugin"));
  let input: InputOf<typeof importPlan> = { files, folder };
  let preview: ImportResult | undefined;
  const isSubmitted = await showForm<string>(within, {
    title,
    action: "Preview",
    fields: {
      pid: { label: "Into this project, which is made if it is new", value: project },
      ...(/\.md$/i.test(source.name) ? {} : { assigned: ASSIGNED_FIELD }),
      ...(takesMapping ? { names: NAMES_FIELD } : {}),
    },
    async submit({ pid, assigned, names = "" }) {
      const mapping = names.split("\n").filter((line) => line.trim());
      input = { files, folder, pid, mapping, unassign: assigned === "offer" };
      preview = await host.run(importPlan, { ...input, dry_run: true });
    },
  });
  if (!isSubmitted || !preview) return;
  await showForm(within, {
    title,
    text: <div class="va-import-report">{importText(preview, "person")}</div>,
    action: "Import",
    async submit(_, showProgress) {
      const { created, project } = await host.run(importPlan, input, showProgress);
      const total = Object.values(created).reduce((sum, number) => sum + number, 0);
      host.notify(`Imported ${count(total, "note")} into ${project}.`);
      const [plan] = projectsNamed(host.index, input.pid ?? project);
      if (plan) host.selection.select(plan.folder, []);
      await openPlan(app);
    },
  });
}

async function filesOf({ vault }: App, source: TAbstractFile): Promise<SourceFile[]> {
  const found: TAbstractFile[] = [];
  if (source instanceof TFolder) Vault.recurseChildren(source, (file) => found.push(file));
  const files = [source, ...found].filter((file) => file instanceof TFile);
  const isText = (file: TFile): boolean => file === source || isSourceTextFile(file.path);
  checkImportSize(files.filter(isText).reduce((bytes, { stat }) => bytes + stat.size, 0));
  return Promise.all(
    files.map(async (file) => ({
      path: file.path.slice(source.path.length - source.name.length),
      text: isText(file) ? sourceText(file.path, await vault.readBinary(file)) : "",
    })),
  );
}
