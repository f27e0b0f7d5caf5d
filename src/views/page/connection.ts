import { Refusal } from "../../domain/refusal";
import { VaultIndex } from "../../store/vault-index";
import { isOwnServer } from "./proof";
import type { Request, ServerMessage } from "./protocol";

const RETRY_MS = 1_000;

/** Keeps a copy of the server's index over a WebSocket, and runs operations on the server. */
export class Connection {
  readonly index = new VaultIndex();
  private socket: WebSocket | undefined;
  private lastId = 0;
  private readonly waiting: (() => void)[] = [];
  private readonly pendingCalls = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  private readonly listeners = new Set<(paths: ReadonlySet<string>) => void>();

  /** `onState` is called with true once the index is current, and with false when the connection is lost. */
  constructor(
    private readonly token: string,
    private readonly onState: (live: boolean) => void,
    private readonly onNotice: (message: string) => void,
  ) {
    this.open();
  }

  subscribe(listener: (paths: ReadonlySet<string>) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Resolves at once while connected, and otherwise when the server is back. */
  async whenLive(): Promise<void> {
    if (this.socket?.readyState !== WebSocket.OPEN) await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  run(operation: string, input: unknown): Promise<unknown> {
    if (this.socket?.readyState !== WebSocket.OPEN)
      return Promise.reject(new Error("Not connected, so nothing was changed."));
    const request: Request = { id: ++this.lastId, operation, input };
    this.socket.send(JSON.stringify(request));
    return new Promise((resolve, reject) => this.pendingCalls.set(request.id, { resolve, reject }));
  }

  private open(): void {
    this.socket = new WebSocket(`ws://${location.host}/live?token=${this.token}`);
    this.socket.onmessage = ({ data }: MessageEvent<string>) => this.receive(JSON.parse(data) as ServerMessage);
    this.socket.onclose = ({ code }) => {
      const reason =
        code === 1009
          ? "That is too large to send, so nothing was changed."
          : "The connection was lost. Check whether the change was made.";
      for (const call of this.pendingCalls.values()) call.reject(new Error(reason));
      this.pendingCalls.clear();
      this.onState(false);
      void this.reconnect();
    };
  }

  /** Another program may have taken the port meanwhile, and must not be sent the token. */
  private async reconnect(): Promise<void> {
    do await new Promise((resolve) => window.setTimeout(resolve, RETRY_MS));
    while (!(await isOwnServer(this.token)));
    this.open();
  }

  private receive(message: ServerMessage): void {
    if (message.type === "notice") return this.onNotice(message.message);
    if (message.type !== "files") {
      const call = this.pendingCalls.get(message.id);
      this.pendingCalls.delete(message.id);
      if (message.type === "result") return call?.resolve(message.result);
      if (message.type === "failure") return call?.reject(new Error(message.message));
      return call?.reject(new Refusal(message.refusal.code, message.refusal.cause, message.refusal));
    }
    const paths = new Set(message.files.map(([path]) => path));
    const gone = message.whole ? [...this.index.paths()].filter((path) => !paths.has(path)) : [];
    for (const path of gone) this.index.set(path, undefined);
    for (const [path, file] of message.files) this.index.set(path, file ?? undefined);
    for (const listener of this.listeners) listener(new Set([...paths, ...gone]));
    if (!message.whole) return;
    for (const resolve of this.waiting.splice(0)) resolve();
    this.onState(true);
  }
}
