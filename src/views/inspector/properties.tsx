import type { ComponentChildren, VNode } from "preact";
import { menuPositionOf } from "../controls/buttons";
import type { MenuPosition } from "../host";

export function Property({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

interface MenuPropertyProps {
  readonly name: string;
  readonly open: (place: MenuPosition) => void;
  /** The value is inherited from an ancestor. */
  readonly inherited?: boolean;
  readonly children: ComponentChildren;
}

/** A property that is set from a menu. */
export function MenuProperty({ name, open, inherited, children }: MenuPropertyProps): VNode {
  return (
    <Property name={name}>
      <button
        type="button"
        class="va-plain va-value"
        aria-haspopup="menu"
        data-property={name}
        onClick={(event) => open(menuPositionOf(event))}
      >
        {children}
        {inherited && <small>inherited</small>}
      </button>
    </Property>
  );
}
