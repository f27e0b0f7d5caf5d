import type { VNode } from "preact";
import { StatusMark } from "../kit/status";
import type { ViewProps } from "../view";

export function WbsView({ plan }: ViewProps): VNode {
  return (
    <ul role="tree" aria-label="Work breakdown">
      {plan.nodes.map((node) => (
        <li
          role="treeitem"
          key={node.ref}
          aria-level={node.depth + 1}
          aria-label={node.title}
          data-status={node.status}
        >
          <StatusMark status={node.status} /> {node.title}
        </li>
      ))}
    </ul>
  );
}
