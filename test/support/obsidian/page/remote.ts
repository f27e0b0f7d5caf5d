/** Calls into node-side.mjs. */
import { readingAhead } from "./read-ahead";
import { openSyncChannel } from "./sync-channel";

interface Answer {
  id: number;
  result?: unknown;
  error?: { message: string; code?: string };
}

/** What a stat looks like once it has been through JSON. */
export interface Stats {
  size: number;
  mtimeMs: number;
  birthtimeMs: number;
  file: boolean;
  folder: boolean;
  link: boolean;
}

export const options = new URLSearchParams(location.search);
export const LAG_MS = Number(options.get("lag"));
/** Tests read this to see what the plugin has done to the disk. */
export const calls: { name: string; args: unknown[] }[] = [];
export const watchers = new Map<number, (event: string, name: string) => void>();
export const touches = new EventTarget();

const url = `ws://${location.host}${location.pathname}`;
const socket = new WebSocket(url);
const awaited = new Map<number, (answer: Answer) => void>();
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if ("touched" in message) touches.dispatchEvent(new CustomEvent("touch", { detail: message.touched }));
  else if ("watch" in message) watchers.get(message.watch)?.(message.event, message.name);
  else awaited.get(message.id)?.(message);
};
const [requestSync] = await Promise.all([
  openSyncChannel(`${url}?sync`),
  new Promise((resolve) => (socket.onopen = resolve)),
]);

const blocking = readingAhead<Answer>((requests) => JSON.parse(requestSync(`[${requests.join()}]`)));

function resultOf<T>({ result, error }: Answer): T {
  if (error) throw Object.assign(new Error(error.message), { code: error.code });
  return result as T;
}

export async function call<T>(name: string, ...args: unknown[]): Promise<T> {
  const id = calls.push({ name, args });
  blocking.forget();
  socket.send(JSON.stringify({ id, name, args }));
  const answer = await new Promise<Answer>((resolve) => awaited.set(id, resolve));
  awaited.delete(id);
  return resultOf(answer);
}

export function callSync<T>(name: string, ...args: unknown[]): T {
  calls.push({ name, args });
  return resultOf(blocking.ask({ name, args }));
}

export const facts = await call<{
  vault: string;
  pid: number;
  platform: string;
  hostname: string;
  username: string;
  constants: object;
  env: Record<string, string>;
  execPath: string;
}>("facts");
