import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { waitingCount } from "../../domain/waiting-on-person";
import { DIGEST_LISTS, NOTHING_RECORDED } from "../../operations/digest/digest";
import { getDigest } from "../../operations/digest/get-digest";
import { count } from "../../operations/text-format";
import { runOperation } from "../actions/run-operation";
import { menuPositionOf } from "../controls/buttons";
import { showForm } from "../controls/dialog";
import { Icon } from "../controls/icons";
import type { PlanProps } from "../view";
import { BurnUpChart } from "./burn-up-chart";
import { DigestLists, formatMoment } from "./digest-lists";
import { useDigest } from "./use-digest";

const PERIODS = { "Since you last looked": undefined, "The last 24 hours": "24h", "The last 7 days": "7 days" };

/** What happened since the person last looked, or since a time that they choose. */
export function DigestSection({ host, plan }: PlanProps): VNode {
  const element = useRef<HTMLElement>(null);
  const [since, setSince] = useState<string>();
  const { digest, error, markSeen } = useDigest({ host, plan }, element, since);
  const askForTime = (within: Element): unknown =>
    showForm(within, {
      title: "Show what happened",
      action: "Show",
      fields: { typed: { label: "Since", placeholder: "Friday, 3 hours ago, 1 March 14:00" } },
      submit: ({ typed }) =>
        runOperation(host, plan, getDigest, { since: typed, live: true }).then(() => setSince(typed)),
    });
  const pickPeriod = (event: MouseEvent): void => {
    const place = menuPositionOf(event);
    const periods = Object.entries(PERIODS).map(([title, value]) => ({
      title,
      checked: value === since,
      run: () => setSince(value),
    }));
    host.showMenu([...periods, { title: "Since another time…", run: () => askForTime(place.within) }], place);
  };
  const hasNews = digest && DIGEST_LISTS.some((name) => digest[name].total > 0);
  const waiting = waitingCount(plan);
  const showWaiting = (): void => element.current?.nextElementSibling?.scrollIntoView({ block: "nearest" });
  return (
    <section ref={element} class="va-section va-digest" aria-label="Digest" aria-busy={!digest && !error}>
      <header>
        <h3>
          <button type="button" class="va-plain" aria-haspopup="menu" onClick={pickPeriod}>
            {digest && !digest.isSinceLastLook ? `Since ${formatMoment(digest.since)}` : "Since you last looked"}
            <Icon name="chevron-down" />
          </button>
        </h3>
        {digest?.isSinceLastLook && <small>{formatMoment(digest.since)}</small>}
        {waiting > 0 && (
          <button type="button" class="va-plain va-more va-digest-waiting" onClick={showWaiting}>
            {count(waiting, "thing waits", "things wait")} on you
            <Icon name="arrow-down" />
          </button>
        )}
        {since === undefined && (hasNews || !!digest?.unlogged?.commits.total) && (
          <button type="button" class="va-plain va-more" onClick={() => void markSeen()}>
            Mark as seen
          </button>
        )}
      </header>
      {error && <p class="va-error">{error}</p>}
      {digest && !hasNews && <p class="va-empty-text">{NOTHING_RECORDED}</p>}
      {digest && <DigestLists host={host} plan={plan} digest={digest} />}
      {digest && digest.releases.length > 0 && (
        <div class="va-burn-ups">
          {digest.releases.map((release) => (
            <BurnUpChart key={release.id} release={release} since={digest.since} />
          ))}
        </div>
      )}
    </section>
  );
}
