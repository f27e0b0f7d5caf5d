import { plain } from "./parts";

const MAX_TITLE = 110;

export function titleFromSlug(slug: string): string {
  const words = slug.replace(/(\d(?:-\d+)+)|[-_]+/g, (_, numbers?: string) => numbers ?? " ").trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A sentence as a title. If it had to be cut, `rest` is the whole of it, to begin the note's text with. */
export function titleFrom(sentence: string): { title: string; rest: string } {
  const whole = plain(sentence.replace(/\[([^[\]]+)\]\([^()]*\)/g, "$1")).replace(/\s+/g, " ");
  const letters = [...whole];
  const title =
    letters.length > MAX_TITLE
      ? `${letters
          .slice(0, MAX_TITLE)
          .join("")
          .replace(/\s\S{0,40}$/, "")}…`
      : whole.replace(/\.$/, "");
  return { title, rest: letters.length > MAX_TITLE || sentence.includes("](") ? sentence : "" };
}
