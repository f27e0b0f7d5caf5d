/**
 * Most blocking requests are reads that come in the same order each time, and a round trip costs far more than a read.
 * So a read takes along those that followed it last time. Their answers are only used if exactly those reads come
 * next, before the page does anything else, which is as if the disk had been that quick.
 */

const MAX_READS = 12;
const READS = ["lstatSync", "statSync", "existsSync", "accessSync", "readdirSync"];

interface Request {
  name: string;
  args: unknown[];
}

const isRead = ({ name, args }: Request) => name === "fs" && READS.includes(args[0] as string);

/** `send` takes requests as JSON, and answers each in turn. */
export function readingAhead<Answer>(send: (requests: string[]) => Answer[]) {
  /** What followed each read. The one before it is part of the key, since many sequences share a read. */
  const followers = new Map<string, string>();
  let recent: string[] = [];
  let ahead: { request: string; answer: Answer }[] = [];

  function forget() {
    [recent, ahead] = [[], []];
  }

  function expectedAfter(known: string[]) {
    const reads = [...known];
    for (let next; reads.length < MAX_READS && (next = followers.get(reads.slice(-2).join()));) reads.push(next);
    return reads.slice(known.length);
  }

  function answerRead(request: string) {
    if (recent.length > 0) followers.set(recent.join(), request);
    else queueMicrotask(forget);
    recent = [...recent.slice(-1), request];
    if (ahead[0]?.request !== request) {
      const requests = [request, ...expectedAfter(recent)];
      ahead = send(requests).map((answer, index) => ({ request: requests[index]!, answer }));
    }
    return ahead.shift()!.answer;
  }

  return {
    /** Call this before a request that goes another way, since it may change the disk. */
    forget,
    ask(request: Request) {
      if (isRead(request)) return answerRead(JSON.stringify(request));
      forget();
      return send([JSON.stringify(request)])[0]!;
    },
  };
}
