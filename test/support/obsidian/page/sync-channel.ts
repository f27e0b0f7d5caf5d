/**
 * Blocking requests to node-side.mjs, for Node's `*Sync` functions. A worker holds the socket, and writes each answer
 * to shared memory. A synchronous XMLHttpRequest would be simpler, but costs several milliseconds of processor time,
 * and one change to a plan makes about a hundred such calls.
 */

const MAX_ANSWER_BYTES = 32 * 1024 * 1024;

/** Runs in the worker, from its source text, so it can't use anything else in this file. */
const WORKER = `onmessage = ({ data: { url, length, bytes } }) => {
  const socket = new WebSocket(url);
  const answer = (text) => {
    const encoded = new TextEncoder().encode(text);
    if (encoded.length > bytes.length) return fail("The answer is too large");
    bytes.set(encoded);
    Atomics.store(length, 0, encoded.length);
    Atomics.notify(length, 0);
  };
  const fail = (message) => answer(JSON.stringify({ error: { message } }));
  const failAsClosed = () => fail("The stand-in's Node side has ended");
  socket.onopen = () => postMessage("open");
  socket.onmessage = ({ data }) => answer(data);
  socket.onclose = failAsClosed;
  onmessage = ({ data }) => (socket.readyState === WebSocket.OPEN ? socket.send(data) : failAsClosed());
};`;

/** Resolves with a function that sends a request and returns its answer. */
export async function openSyncChannel(url: string): Promise<(request: string) => string> {
  // A page's main thread may not wait by default, and a busy loop would take the processor from the side that answers.
  // This is a function of V8's own, which launchChromium makes available.
  new Function("%SetAllowAtomicsWait(true)")();
  const length = new Int32Array(new SharedArrayBuffer(4));
  const bytes = new Uint8Array(new SharedArrayBuffer(MAX_ANSWER_BYTES));
  const worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
  worker.postMessage({ url, length, bytes });
  await new Promise((resolve) => (worker.onmessage = resolve));

  return (request) => {
    Atomics.store(length, 0, 0);
    worker.postMessage(request);
    Atomics.wait(length, 0, 0);
    return new TextDecoder().decode(bytes.slice(0, Atomics.load(length, 0)));
  };
}
