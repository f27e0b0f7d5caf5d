import { createServer } from "node:http";
import { WebSocketServer } from "ws";
import { DiskWatcher } from "../../disk/disk-watcher";
import { LIMITS } from "../../domain/limits";
import { messageOf } from "../../domain/refusal";
import type { Location } from "../../repository/locate-vault";
import { debounce } from "../../store/debounce";
import { openSession } from "../open-session";
import { launcherAt } from "../run/launcher";
import { hasToken, isFromOwnPage } from "./auth";
import { listen } from "./listen";
import { keepPageLive, sendTo } from "./live-page";
import { servePageFile } from "./page-files";

const POLL_MS = 1_000;

/** Serves the views on loopback, and returns the address to open. */
export async function serve(location: Location, askedPort?: number): Promise<string> {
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
  const session = { ...openSession(location, { role: "person", watcher }), launcher: launcherAt(location) };

  const server = createServer();
  const { port, token } = await listen(server, location.vault, askedPort);
  server.on("request", (request, response) => void servePageFile(request, response, token));
  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    if (!isFromOwnPage(request) || !hasToken(request, token)) return void socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    sockets.handleUpgrade(request, socket, head, (page) => {
      keepPageLive(page, session).then(refresh, () => page.terminate());
    });
  });
  await session.store.read(({ plans }) => plans);
  return `http://127.0.0.1:${port}/?token=${token}`;
}
