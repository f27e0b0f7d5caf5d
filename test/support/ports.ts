import type { ChildProcess } from "node:child_process";

interface Server {
  child: ChildProcess;
  url: string;
}

/**
 * Gives a server the port of one that has ended, because Chromium keeps files and compiled code by their address.
 * `start` gets no port the first time, nor if something else has taken the port meanwhile.
 */
export function portReuser() {
  const free: string[] = [];
  return async <T extends Server>(start: (port?: string) => Promise<T>) => {
    const port = free.pop();
    const server = await (port ? start(port).catch(() => start()) : start());
    server.child.on("exit", () => free.push(new URL(server.url).port));
    return server;
  };
}
