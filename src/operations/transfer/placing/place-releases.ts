import { candidatesFor } from "../../../domain/plan/find";
import { RELEASE } from "../../../domain/plan/item";
import { orderAfter } from "../../../domain/plan/order";
import type { SketchRelease } from "../../../formats/sketch";
import { findOrCreate } from "./matching";
import type { Placement } from "./placement";

export function placeRelease(placement: Placement, release: SketchRelease): void {
  const { plan } = placement.change;
  findOrCreate(placement, RELEASE, release, plan.names.named(release.title, RELEASE), () => ({
    type: "release",
    properties: { status: release.status ?? "planned", order: orderAfter(plan.releases), date: release.date },
  }));
}

/** The `release` property for a node that names one. A release that the plan lacks is made, after the others. */
export function releaseProperty(placement: Placement, name: string | undefined): string | undefined {
  if (name === undefined || /^none$/i.test(name)) return name?.toLowerCase();
  const { change, placed, imported } = placement;
  const key = `release/${name}`;
  const known = [placed.get(name), imported.get(key), ...candidatesFor(change.plan, RELEASE, name)];
  const release = known.find((item) => item && RELEASE.has(item));
  if (!release) placeRelease(placement, { key, title: name, body: "" });
  return change.linkTo(release ?? placed.get(key)!);
}
