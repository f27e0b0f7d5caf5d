import { sameList } from "../multimap";
import type { Named } from "../phrase";
import { quoted } from "./check";
import type { Coverage, NodeCoverage } from "./coverage";

type Value = boolean | readonly (string | Named)[];

/** Those properties of one note that decide what the checks bind. */
export interface CheckSettings extends Named {
  readonly values: Readonly<Record<string, Value>>;
}

export interface SettingChange {
  /** The note's id. */
  readonly id: string;
  /** One line with the old and the new value in full, so that the change can be taken back from it alone. */
  readonly text: string;
}

/** A note that is added or deleted with none of these changes no check by itself. */
const BINDING_KEYS = ["forbid", "verify", "files", "supersedes"];

/** What was edited between two states of a plan. `weakeningsBetween` says what follows from it. */
export function settingChangesBetween(before: Coverage, after: Coverage): SettingChange[] {
  const [old, now] = [settingsIn(before), settingsIn(after)];
  return [...new Map([...now, ...old]).values()].flatMap(({ id, title }) =>
    describeChanges(old.get(id)?.values, now.get(id)?.values).map((text) => ({ id, text: `${title}: ${text}` })),
  );
}

function settingsIn({ settings, nodes }: Coverage): Map<string, CheckSettings> {
  const ofNode = ({ id, title, parent, note }: NodeCoverage): CheckSettings => {
    const above = parent === undefined ? undefined : nodes.get(parent);
    const { files, verify, status } = note;
    return { id, title, values: { parent: above ? [above] : [], files, verify, cancelled: status === "cancelled" } };
  };
  return new Map([...settings, ...[...nodes.values()].map(ofNode)].map((each) => [each.id, each]));
}

function describeChanges(old: CheckSettings["values"] | undefined, now: CheckSettings["values"] | undefined): string[] {
  if (old && now)
    return Object.entries(old).flatMap(([key, value]) => {
      const next = now[key] ?? [];
      return sameList(identity(value), identity(next)) ? [] : `${key} from ${valueText(value)} to ${valueText(next)}`;
    });
  const set = Object.entries({ ...old, ...now }).filter(([, value]) => identity(value).length > 0);
  if (!set.some(([key]) => BINDING_KEYS.includes(key))) return [];
  return [`${old ? "deleted" : "added"}, with ${set.map(([key, value]) => `${key} ${valueText(value)}`).join("; ")}`];
}

/** A link is compared by its note's id, since a rename changes no check. Empty for what is not set. */
function identity(value: Value): string[] {
  if (typeof value === "boolean") return value ? ["true"] : [];
  return value.map((each) => (typeof each === "string" ? each : each.id));
}

function valueText(value: Value): string {
  if (typeof value === "boolean") return String(value);
  return value.map((each) => quoted(typeof each === "string" ? each : each.title)).join(", ") || "(not set)";
}
