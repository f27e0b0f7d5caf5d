import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";
import { DiskWatcher } from "../../disk/disk-watcher";
import { LIMITS } from "../../domain/limits";
import { messageOf, Refusal } from "../../domain/refusal";
import { debounce } from "../../store/debounce";
import { openSession } from "../open-session";
import type { Location } from "../../repository/locate-vault";
import { hasToken, isFromOwnPage, newToken } from "./auth";
import { keepPageLive, sendTo } from "./live-page";
import { servePageFile } from "./page-files";

const POLL_MS = 1_000;

/** Serves the views on loopback, and returns the address to open. */
export async function serve(location: Location, port: number): Promise<string> {
  const token = newToken();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LIMITS.messageBytes });

  let sent: string[] = [];
  const sendNotices = (): void => {
    const notices = session.store.notices.take(session.state.notices);
    // A lasting fault adds its notice again at every refresh, but pages need it only once.
    for (const message of notices.filter((each) => !sent.includes(each))) {
      for (const page of sockets.clients) sendTo(page, { type: "notice", message });
    }
    sent = notices;
  };
  const refresh = async (): Promise<void> => {
    if (sockets.clients.size === 0) return;
    const hasProject = await session.store
      .read(({ plans }) => plans.length > 0)
      .catch((error: unknown) => console.error(messageOf(error)));
    sendNotices();
    if (!(hasProject && watcher.isListening)) schedule(POLL_MS);
  };
  const { trigger, schedule } = debounce(() => void refresh());
  const watcher = new DiskWatcher(location.vault, trigger);
  const session = openSession(location, { role: "person", watcher });

  const server = createServer((request, response) => void servePageFile(request, response, token));
  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    if (!isFromOwnPage(request) || !hasToken(request, token)) return void socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    sockets.handleUpgrade(request, socket, head, (page) => {
      keepPageLive(page, session).then(refresh, () => page.terminate());
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: unknown) => {
    throw new Refusal(
      "set-up",
      `Port ${port} can't be used (${messageOf(error)}). Pass another with --port, or leave it out.`,
    );
  });
  await session.store.read(({ plans }) => plans);
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`;
}
