import type { VNode } from "preact";
import { EmptyState } from "../controls/buttons";
import type { MenuEntry } from "../host";

export interface DisplayOptions {
  readonly showsShipped: boolean;
  readonly hidesDone: boolean;
}

export function displayOptionEntries(
  { showsShipped = false, hidesDone = false }: Partial<DisplayOptions>,
  setState: (patch: Partial<DisplayOptions>) => void,
): MenuEntry[] {
  return [
    {
      title: "Show finished work",
      icon: "circle-check",
      section: "show",
      checked: !hidesDone,
      run: () => setState({ hidesDone: !hidesDone }),
    },
    {
      title: "Show shipped work",
      icon: "rocket",
      section: "show",
      checked: showsShipped,
      run: () => setState({ showsShipped: !showsShipped }),
    },
  ];
}

export function foldEntries(foldAll: (folded: boolean) => void): MenuEntry[] {
  return [
    { title: "Fold all", icon: "chevrons-down-up", section: "fold", run: () => foldAll(true) },
    { title: "Unfold all", icon: "chevrons-up-down", section: "fold", run: () => foldAll(false) },
  ];
}

export function NoOpenWork({ onShow }: { onShow: () => void }): VNode {
  return (
    <EmptyState
      icon="rocket"
      text="There is no open work here."
      action="Show finished and shipped work"
      onAction={onShow}
    />
  );
}
