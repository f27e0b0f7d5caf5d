import type { VNode } from "preact";
import { TextDiff } from "../content/text-diff";
import { ActionButton } from "./buttons";
import type { MergedText } from "./merge-text";

/** Shows where the person's edit clashes with one that was made meanwhile, and asks which to keep. */
export function Clash({ mine, theirs, keep }: MergedText & { keep: (side: keyof MergedText) => unknown }): VNode {
  return (
    <div class="va-conflict" role="alert">
      <p>Someone changed this while you typed. Theirs is marked −, and yours +.</p>
      <TextDiff before={theirs} after={mine} />
      <footer>
        <ActionButton label="Keep mine" run={() => keep("mine")} />
        <ActionButton label="Keep theirs" run={() => keep("theirs")} />
      </footer>
    </div>
  );
}

/**
 * The same question for a field that can only show an error. Call the result before saving: it throws once for each
 * change that was made meanwhile, so that saving again is the answer.
 */
export function overwriteGuard(label: string, read: () => string | undefined): (mine: string) => void {
  let known = read();
  return (mine) => {
    const [before, now] = [known, (known = read())];
    if (now === before || now === undefined || now === mine) return;
    throw new Error(
      `Someone changed the ${label} to "${now}" while you typed. Save again to replace that, or press Escape to keep it.`,
    );
  };
}
