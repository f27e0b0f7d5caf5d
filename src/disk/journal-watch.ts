import { STATE_FOLDER } from "../store/storage";
import { namesIn } from "./folder-names";
import { watchFolder } from "./folder-watch";

/** The state folder's name is not known until someone has made it. */
const ANY = "*";
const LEVELS = [STATE_FOLDER, ANY, "journal"];

/** Calls `onChange` whenever a journal changes, even one that is created later. Returns a function that stops it. */
export function watchJournal(vault: string, onChange: () => void): (() => void) | undefined {
  if (process.platform === "linux") return watchEachLevel(vault, LEVELS, onChange);
  // One watch that never has to be reopened: on macOS, that would drop the pending events of Obsidian's own.
  return watchFolder(vault, { recursive: true }, (path) => {
    const names = path?.split("/");
    if (!names || LEVELS.every((level, at) => level === ANY || level === names[at])) onChange();
  });
}

/** Linux has no recursive watch, so each folder on the way down is watched for the next one to come or go. */
function watchEachLevel(folder: string, [next, ...rest]: string[], onChange: () => void): (() => void) | undefined {
  if (next === undefined) return watchFolder(folder, { recursive: false }, onChange);
  const watchBelow = () =>
    (next === ANY ? namesIn(folder).filter((name) => !name.startsWith(".")) : [next]).map((name) =>
      watchEachLevel(`${folder}/${name}`, rest, onChange),
    );
  const stopBelow = (): void => below.forEach((stopOne) => stopOne?.());
  const stop = watchFolder(folder, { recursive: false }, (name) => {
    if (name !== next && next !== ANY) return;
    stopBelow();
    below = watchBelow();
    onChange();
  });
  let below = stop ? watchBelow() : [];
  return () => {
    stop?.();
    stopBelow();
  };
}
