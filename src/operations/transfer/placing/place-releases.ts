import { RELEASE, type Release } from "../../../domain/plan/item";
import { orderAfter } from "../../../domain/plan/order";
import type { ImportedRelease } from "../../../formats/imported-plan";
import { matchesFor } from "../../find-notes";
import { meansNoRelease } from "../../releases/find-release";
import { findOrCreate } from "./matching";
import type { Placement } from "./placement";

export function placeRelease(placement: Placement, release: ImportedRelease): Release {
  const { change } = placement;
  const { title, body, date, status = "planned" } = release;
  return findOrCreate(placement, RELEASE, release, change.plan.names.named(title, RELEASE), (source) => {
    const properties = { status, order: orderAfter(change.plan.releases), date, source };
    return change.create(RELEASE, { type: "release", title, body, properties });
  });
}

/** `null` for "none". A release that the plan lacks is made, after the others. */
export function releaseNamed(placement: Placement, name: string): Release | null {
  const { change, placed, imported } = placement;
  const key = `release/${name}`;
  const keyed = [placed.get(name), imported.get(key)].filter((item) => item !== undefined).find(RELEASE.has);
  const known = keyed ?? matchesFor(change.plan, RELEASE, name)[0];
  return known ?? (meansNoRelease(name) ? null : placeRelease(placement, { key, title: name, body: "" }));
}
