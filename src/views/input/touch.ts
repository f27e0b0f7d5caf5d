/** The least size of what a finger has to hit, in pixels. It is `--va-touch-target` in the style sheets. */
export const TOUCH_TARGET = 44;

export function hasCoarsePointer(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}
