import type { VNode } from "preact";
import type { RequirementKind } from "../../domain/vocabulary";
import { KIND_NAMES } from "../actions/requirement-dialog";

export function KindBadge({ kind }: { kind: RequirementKind }): VNode {
  return (
    <span class="va-requirement-kind" data-kind={kind} title={KIND_NAMES[kind]}>
      {kind}
    </span>
  );
}
