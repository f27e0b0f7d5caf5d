import { historyOf, NO_HISTORY, type History } from "../domain/life-cycle/history";
import type { LogEntry } from "../domain/life-cycle/log-events";
import type { NodeContent } from "../domain/note";
import { unmetCriteriaIn } from "./criteria";
import { readLog } from "./log";

/** Only a signed entry can be an event. */
const SIGNATURE = /^[-*] +\d{4}-/m;

export class LazyNodeContent implements NodeContent {
  #boxes: readonly string[] | undefined;
  #history: History | undefined;

  constructor(private readonly body: string) {}

  get unmetBoxes(): readonly string[] {
    return (this.#boxes ??= unmetCriteriaIn(this.body).map(({ text }) => text));
  }

  /** Not kept, since a whole plan's logs would double the memory. */
  get log(): readonly LogEntry[] {
    return readLog(this.body);
  }

  get history(): History {
    return (this.#history ??= SIGNATURE.test(this.body) ? historyOf(this.log) : NO_HISTORY);
  }
}
