/** `FR-001`, `FR1` and `fr-1` are one id, and so are `02.1` and `2.1`. */
export const normalId = (id: string): string =>
  id
    .toUpperCase()
    .replace(/(\p{L})[-_ ](?=\d)/gu, "$1")
    .replace(/(^|\D)0+(?=\d)/g, "$1");

/** Such as `T012`, `TASK-3` and `TUI4`. */
export const TASK_ID = String.raw`T(?:ASK|[A-Z]{1,2})?-?\d+(?:\.\d+)*[a-z]?`;

const MAX_RANGE = 200;

/** Finds the ids of one shape that a text names, with those inside a range such as `FR-001 to FR-004`. */
export function idFinder(shape: string): (text: string) => string[] {
  const pattern = new RegExp(
    String.raw`(?:^|[^A-Za-z\d])(${shape})(?:(?:\s?[-–—~]\s?|\.\.|\s(?:to|through)\s)(${shape}|\d+\b(?!\.\d)))?`,
    "g",
  );
  return (text) =>
    [...text.matchAll(pattern)].flatMap(([, from = "", to]) => {
      if (to === undefined) return [normalId(from)];
      const [first, last] = [normalId(from), normalId(to)];
      const [, prefix = "", start] = /^(.*?)(\d+)$/.exec(first) ?? [];
      const length = Number(last.startsWith(prefix) ? last.slice(prefix.length) : last) - Number(start) + 1;
      if (!(length > 1 && length <= MAX_RANGE)) return /^\d+$/.test(last) ? [first] : [first, last];
      return Array.from({ length }, (_, at) => `${prefix}${Number(start) + at}`);
    });
}

export const numbersIn = idFinder(String.raw`\d+(?:\.\d+)*`);

export const byNumber = new Intl.Collator("en", { numeric: true }).compare;
