/**
 * Blocking requests to node-side.mjs, for Node's `*Sync` functions. One change to a plan makes over a hundred, so a
 * synchronous XMLHttpRequest, at several milliseconds of processor time, would be too slow. A request goes to one
 * worker, which holds the socket, and its answer to another, which writes it to the memory that the page waits on.
 */

const MAX_ANSWER_BYTES = 32 * 1024 * 1024;

/** Runs in a shared worker, which Playwright doesn't watch: elsewhere, each message would be reported to it. */
const SENDER = `onconnect = ({ ports: [page] }) => {
  page.onmessage = ({ data: url, ports: [receiver] }) => {
    const socket = new WebSocket(url);
    const failAsClosed = () => receiver.postMessage('[{"error":{"message":"The Node side has ended"}}]');
    socket.onopen = () => page.postMessage("open");
    socket.onmessage = ({ data }) => receiver.postMessage(data);
    socket.onclose = failAsClosed;
    page.onmessage = ({ data }) => (socket.readyState === WebSocket.OPEN ? socket.send(data) : failAsClosed());
  };
};`;

/** Runs in the page's own worker, since a shared one can't share memory. */
const RECEIVER = `onmessage = ({ data: { length, bytes }, ports: [sender] }) => {
  const answer = (text) => {
    const encoded = new TextEncoder().encode(text);
    if (encoded.length > bytes.length) return answer('[{"error":{"message":"The answer is too large"}}]');
    bytes.set(encoded);
    Atomics.store(length, 0, encoded.length);
    Atomics.notify(length, 0);
  };
  sender.onmessage = ({ data }) => answer(data);
  postMessage("ready");
};`;

const urlOf = (source: string) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/** Resolves with a function that sends a request and returns its answer. */
export async function openSyncChannel(url: string): Promise<(request: string) => string> {
  // A page's main thread may not wait by default, and a busy loop would take the processor from the side that answers.
  // This is a function of V8's own, which launchChromium makes available.
  new Function("%SetAllowAtomicsWait(true)")();
  const length = new Int32Array(new SharedArrayBuffer(4));
  const bytes = new Uint8Array(new SharedArrayBuffer(MAX_ANSWER_BYTES));
  const [sender, receiver] = [new SharedWorker(urlOf(SENDER)).port, new Worker(urlOf(RECEIVER))];
  const { port1, port2 } = new MessageChannel();
  sender.postMessage(url, [port1]);
  receiver.postMessage({ length, bytes }, [port2]);
  await Promise.all([sender, receiver].map((worker) => new Promise((resolve) => (worker.onmessage = resolve))));

  return (request) => {
    Atomics.store(length, 0, 0);
    sender.postMessage(request);
    // On a busy machine, the wake-up for the answer before this one may come only now.
    while (Atomics.load(length, 0) === 0) Atomics.wait(length, 0, 0);
    return new TextDecoder().decode(bytes.slice(0, Atomics.load(length, 0)));
  };
}
