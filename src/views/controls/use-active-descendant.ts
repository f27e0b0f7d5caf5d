import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Points a list's `aria-activedescendant` at `id` only while that element is drawn, which scrolling changes. */
export function useActiveDescendant(list: RefObject<HTMLElement | null>, id: string | undefined): void {
  useLayoutEffect(() => {
    const element = list.current;
    if (id && element?.ownerDocument.getElementById(id)) element.setAttribute("aria-activedescendant", id);
    else element?.removeAttribute("aria-activedescendant");
  });
}
