import type { LogEvent } from "../../domain/life-cycle/log-events";
import { summaryIn } from "../../domain/life-cycle/summaries";
import { memoize } from "../../domain/memoize";
import { bodyOf } from "../../domain/note";
import type { Item } from "../../domain/plan/item";
import { parseLogTime, readLog } from "../../notes/log";

export interface Signature {
  readonly time: number;
  readonly who: string;
}

/** The part of a note's log that the digest needs. */
interface LogSummary {
  /** The entry that made the work done, unless a later one took it up again. */
  readonly finish?: Signature & { readonly acceptedBy?: string };
  /** What its completions said was built. */
  readonly built?: string;
  /** The acceptances that an agent passed on. */
  readonly passedOn: readonly (Signature & { readonly text?: string })[];
}

const TAKES_UP_AGAIN: readonly LogEvent["type"][] = [
  "started",
  "resumed",
  "took-over",
  "blocked",
  "review-asked",
  "sent-back",
  "reopened",
];

export const logSummaryOf = memoize(
  (item: Item) => item.version,
  (item): LogSummary => {
    let finish: LogSummary["finish"];
    let worker: string | undefined;
    const passedOn = [];
    const log = readLog(bodyOf(item.note));
    for (const { time: written, who, event } of log) {
      const time = parseLogTime(written);
      if (!who || Number.isNaN(time)) continue;
      if (TAKES_UP_AGAIN.includes(event.type) || (event.type === "rechecked" && event.verdict === "reopen"))
        finish = undefined;
      if (event.type === "completed") [worker, finish] = [who, event.review ? undefined : { time, who }];
      if (event.type === "accepted")
        finish = { time, who: worker ?? who, acceptedBy: event.isPassedOn ? undefined : who };
      const isAcceptance = event.type === "accepted" || (event.type === "workflow" && event.step === "approved");
      if (isAcceptance && event.isPassedOn) passedOn.push({ time, who, text: event.text });
    }
    return { finish, passedOn, built: summaryIn(log) };
  },
);
