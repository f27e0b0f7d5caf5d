/**
 * Returns a function that, if the focus has fallen to the body, gives it to `element` or to its nearest ancestor that is
 * still shown. Keys then go on working in the view, and Tab goes on from the same place.
 */
export function rememberFocus(element: Element | null): () => void {
  const path: HTMLElement[] = [];
  for (let each = element; each?.closest(".va-view"); each = each.parentElement) path.push(each as HTMLElement);
  return () => {
    const nearest = path.find((each) => each.isConnected);
    if (!nearest || nearest.ownerDocument.activeElement !== nearest.ownerDocument.body) return;
    if (nearest.tabIndex < 0) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  };
}

/** Keeps the focus in a view when the control that has it is removed. Returns a function that stops this. */
export function keepFocusWithin(view: HTMLElement): () => void {
  let last: { element: Element; restore: () => void } | undefined;
  const onFocusIn = ({ target }: Event): void => {
    last = { element: target as Element, restore: rememberFocus(target as Element) };
  };
  // A control that is removed loses the focus too, and only afterwards can the two cases be told apart.
  const onFocusOut = (): void =>
    queueMicrotask(() => {
      if (last?.element.isConnected && last.element !== view.ownerDocument.activeElement) last = undefined;
    });
  const observer = new MutationObserver(() => {
    if (!last || last.element.isConnected) return;
    const { restore } = last;
    last = undefined;
    restore();
  });
  observer.observe(view, { childList: true, subtree: true });
  view.addEventListener("focusin", onFocusIn);
  view.addEventListener("focusout", onFocusOut);
  return () => observer.disconnect();
}
