import { bodyOf } from "../../domain/note";
import { RELEASE, type Release } from "../../domain/plan/item";
import { shipmentOf } from "../../domain/shipment";
import { planRelease } from "../../operations/releases/plan-release";
import { revisionOf } from "../../operations/revision";
import { count } from "../../operations/text-format";
import { confirmDeleteNote } from "../actions/note-edits";
import { runOperation, tryOperation } from "../actions/run-operation";
import { showAdded } from "../actions/show-added";
import { showForm, type Field } from "../controls/dialog";
import type { MenuEntry, MenuPosition } from "../host";
import type { PlanProps } from "../view";

function fieldsFor(title?: string, date?: string, goal?: string): Record<"title" | "date" | "goal", Field> {
  return {
    title: { label: "Name", value: title, placeholder: "Such as: MVP" },
    date: { label: "Date", value: date, placeholder: "Optional: YYYY-MM-DD", optional: true },
    goal: { label: "Goal", value: goal, placeholder: "Optional", optional: true, multiline: true },
  };
}

export function askForRelease({ host, plan }: PlanProps, within: Element): Promise<boolean> {
  return showForm(within, {
    title: "New release",
    action: "Add",
    fields: fieldsFor(),
    submit(values) {
      // Given an existing name, the operation would update that release instead of adding one.
      const [taken] = plan.names.named(values.title.trim(), RELEASE);
      if (taken) throw new Error(`There already is a release named ${taken.title}.`);
      return showAdded(host, runOperation(host, plan, planRelease, values));
    },
  });
}

function editRelease({ host, plan }: PlanProps, within: Element, release: Release): Promise<boolean> {
  const { title: name, date: day = "" } = release.note;
  const text = bodyOf(release.note).replaceAll("\r\n", "\n").trim();
  return showForm(within, {
    title: "Edit release",
    action: "Save",
    fields: fieldsFor(name, day, text),
    submit: ({ title, date, goal }) =>
      runOperation(host, plan, planRelease, {
        title: release.ref,
        ...(title !== name && { rename: title }),
        ...(date !== day && { date }),
        ...(goal.trim() !== text && { goal, revision: revisionOf(text) }),
      }),
  });
}

export function moveRelease({ host, plan }: PlanProps, release: Release, before: Release | undefined): unknown {
  return tryOperation(host, plan, planRelease, { title: release.ref, before: before?.ref ?? "" });
}

function confirmShip({ host, plan }: PlanProps, within: Element, release: Release): Promise<boolean> {
  const { finished, open, next } = shipmentOf(plan, release);
  const rest = ` ${count(open.length, "open task")} will move to ${next?.title ?? "Unplanned"}.`;
  return showForm(within, {
    title: `Ship ${release.title}?`,
    text: `${count(finished.length, "finished task")} will be summed up in its note and go to the archive.${open.length > 0 ? rest : ""}`,
    action: "Ship",
    submit: () => runOperation(host, plan, planRelease, { title: release.ref, ship: true }),
  });
}

export function showReleaseMenu(view: PlanProps, release: Release, place: MenuPosition): void {
  const { host, plan } = view;
  const { within } = place;
  const at = plan.releases.indexOf(release);
  const [previous, next] = [plan.releases[at - 1], plan.releases[at + 1]];
  const entries: (MenuEntry | false | undefined)[] = [
    { title: "Open note", icon: "file-text", section: "open", run: () => host.openNote(release.path) },
    { title: "Rename or edit…", icon: "pencil", section: "edit", run: () => editRelease(view, within, release) },
    previous && {
      title: "Move earlier",
      icon: "arrow-left",
      section: "edit",
      run: () => moveRelease(view, release, previous),
    },
    next && {
      title: "Move later",
      icon: "arrow-right",
      section: "edit",
      run: () => moveRelease(view, release, plan.releases[at + 2]),
    },
    release.note.status === "planned" && {
      title: "Ship…",
      icon: "rocket",
      section: "ship",
      run: () => confirmShip(view, within, release),
    },
    { title: "Delete…", icon: "trash-2", section: "danger", run: () => confirmDeleteNote(view, within, release) },
  ];
  host.showMenu(
    entries.filter((entry) => !!entry),
    place,
  );
}
