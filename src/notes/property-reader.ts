import { readDate } from "../domain/dates";
import type { Fault } from "../domain/note";
import type { PropertySource } from "../domain/properties/value-types";
import type { Words } from "../domain/spellings";
import { targetsIn } from "./links";
import { propertyKey, type Properties, type Value } from "./properties/property";

const NONE: readonly never[] = [];

/** Reads properties as people type them, and keeps a fault for each that stays unclear. */
export class PropertyReader implements PropertySource {
  faults: readonly Fault[] = NONE;

  constructor(private readonly properties: Properties = new Map()) {}

  has(property: string): boolean {
    return this.properties.has(propertyKey(property));
  }

  /** The values as they were typed, also when there is only one. */
  list(property: string): readonly string[] {
    const value = this.value(property);
    return value === null || value === "" ? NONE : typeof value === "string" ? [value] : value;
  }

  text(property: string): string | undefined {
    const value = this.value(property);
    if (value === null || typeof value === "string") return value?.trim() || undefined;
    return this.only(property, value)?.trim() || undefined;
  }

  /** A list, or one line with commas. Commas inside a glob's braces don't count. */
  separated(property: string): readonly string[] {
    const value = this.value(property);
    if (typeof value !== "string") return value?.filter(Boolean) ?? NONE;
    return (value.match(/(?:\{[^{}]*\}|[^,;])+/g) ?? []).map((part) => part.trim()).filter(Boolean);
  }

  links(property: string): readonly string[] {
    const values = this.list(property);
    return values.length === 0 ? NONE : values.flatMap(targetsIn);
  }

  link(property: string): string | undefined {
    const value = this.value(property);
    return this.only(property, typeof value === "string" ? targetsIn(value) : this.links(property));
  }

  word<T extends string>(property: string, words: Words<T>): T | undefined {
    const typed = this.text(property);
    if (typed === undefined) return undefined;
    return words.read(typed) ?? this.unclear(property, typed, `Use ${words.all.join(", ")}`);
  }

  number(property: string): number | undefined {
    const typed = this.text(property);
    if (typed === undefined) return undefined;
    const number = Number(typed.replace(/^(-?\d+),(\d\d?)$/, "$1.$2"));
    return Number.isFinite(number) ? number : this.unclear(property, typed, "Use a number");
  }

  date(property: string): string | undefined {
    const typed = this.text(property);
    if (typed === undefined) return undefined;
    return readDate(typed) ?? this.unclear(property, typed, "Write the date as YYYY-MM-DD");
  }

  report(fault: Omit<Fault, "property"> & { property?: string }): undefined {
    if (!this.faults.some(({ message }) => message === fault.message)) this.faults = [...this.faults, fault as Fault];
    return undefined;
  }

  private value(property: string): Value {
    const found = this.properties.get(propertyKey(property));
    if (found && found.value === undefined) {
      this.report({
        property,
        message: `${property} is nested or given twice`,
        fix: "Give it once, as a value or a list",
      });
    }
    return found?.value ?? null;
  }

  private only(property: string, values: readonly string[]): string | undefined {
    if (values.length > 1) this.report({ property, message: `${property} has several values`, fix: "Keep one" });
    return values[0];
  }

  private unclear(property: string, typed: string, fix: string): undefined {
    return this.report({ property, message: `${property} "${typed.slice(0, 80)}" is not understood`, fix });
  }
}
