import { plain } from "./parts";

const TITLE_START = /^.{0,110}/su;

export function titleFromSlug(slug: string): string {
  const words = slug.replace(/(\d(?:-\d+)+)|[-_]+/g, (_, numbers?: string) => numbers ?? " ").trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A sentence as a title. If it had to be cut, `rest` is the whole of it, to begin the note's text with. */
export function titleFrom(sentence: string): { title: string; rest: string } {
  const whole = plain(sentence.replace(/\[([^[\]]+)\]\([^()]*\)/g, "$1")).replace(/\s+/g, " ");
  const start = TITLE_START.exec(whole)![0];
  const isCut = start.length < whole.length;
  const title = isCut ? `${start.replace(/\s\S{0,40}$/, "")}…` : whole.replace(/\.$/, "");
  return { title, rest: isCut || sentence.includes("](") ? sentence : "" };
}
