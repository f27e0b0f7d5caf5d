import type { VNode } from "preact";
import type { BurnUp } from "../../operations/digest/digest";
import { burnUpText } from "../../operations/digest/digest-text";

const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

/** A release's finished tasks over time, below a line for all its tasks. The digest's period is shaded. */
export function BurnUpChart({ release, since }: { release: BurnUp; since: number }): VNode {
  const { title, total, points } = release;
  const [start = since, end = since] = [points[0]?.time, points.at(-1)?.time];
  const xOf = (time: number): number => (100 * (time - start)) / Math.max(1, end - start);
  const line = points.map(({ time, done }) => `${xOf(time)},${100 - (100 * done) / total}`).join(" ");
  return (
    <figure class="va-burn-up" aria-label={`Burn-up of ${title}`}>
      <figcaption>
        <b>{title}</b> <small>{burnUpText(release)}</small>
      </figcaption>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <rect x={xOf(since)} width={100 - xOf(since)} height={100} />
        <polygon points={`0,100 ${line} 100,100`} />
        <line x2={100} />
        <polyline points={line} />
      </svg>
      <div>
        <small>{DAY.format(start)}</small>
        <small>now</small>
      </div>
    </figure>
  );
}
