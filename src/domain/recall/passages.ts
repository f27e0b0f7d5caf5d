/** Of a longer prompt only the start and the end are read: a person's own words are there, around what was pasted. */
const START_CHARS = 2_500;
const END_CHARS = 1_500;
const MAX_PASSAGE_CHARS = 60;

/** A line of output that has lost its start would pass for the person's own words. */
const CUT_LINE = /^.{0,200}\r?\n/;
const STACK_FRAME = /^\s*(?:at \S.*[\d)]|File ".*", line \d+.*|#\d+ .*)\s*$/;
/** What people seldom type at the start of a line or in a sentence, and programs often print. */
const MACHINE_TEXT =
  /^\s*(?:\[?\d{2,4}[-:/]\d|[[{<$+@|]|\w*(?:Error|Exception)\b|(?:error|fatal|panic|warning)(?:\[\w+\]| \w+\d)?:|npm (?:error|warn)\b)|\b(?:INFO|WARN|DEBUG|ERR|ERROR|FATAL|FAIL|FAILED|PASS)\b|[;{}]\s*$|^\S+:\d+\S*$|^(?: {2}|\t)\s*[^-*\d\s]/;

export interface Passage {
  readonly text: string;
  /** Code or a program's output, as opposed to the person's own words. */
  readonly isPasted: boolean;
}

/** A prompt in sentences, with short ones joined, so that words far apart in a long prompt don't add up to a match. */
export function passagesIn(prompt: string): Passage[] {
  const isLong = prompt.length > START_CHARS + END_CHARS;
  const text = isLong ? `${prompt.slice(0, START_CHARS)}\n${prompt.slice(-END_CHARS).replace(CUT_LINE, "")}` : prompt;
  const passages: Passage[] = [];
  let isInFence = false;
  for (const line of text.split(/\r?\n/)) {
    const isFence = /^\s*```[^`]*$/.test(line);
    if (isFence) isInFence = !isInFence;
    if (isFence || STACK_FRAME.test(line)) continue;
    const isPasted = isInFence || MACHINE_TEXT.test(line);
    for (const sentence of line.replace(/([.?!。])\s+/g, "$1\n").split("\n")) {
      const last = passages.at(-1);
      if (last?.isPasted === isPasted && last.text.length + sentence.length < MAX_PASSAGE_CHARS)
        passages[passages.length - 1] = { text: `${last.text} ${sentence}`, isPasted };
      else passages.push({ text: sentence, isPasted });
    }
  }
  return passages;
}
