/** Read as a stream, so that piped answers aren't lost and the end of the input means no. */
export async function answerLines(): Promise<AsyncIterator<string>> {
  const { createInterface } = await import("node:readline");
  return createInterface({ input: process.stdin })[Symbol.asyncIterator]();
}

export async function isYes(answers: AsyncIterator<string>): Promise<boolean> {
  return /^y(?:es)?$/i.test(String((await answers.next()).value).trim());
}
