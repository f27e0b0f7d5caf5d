import type { IncomingMessage, ServerResponse } from "node:http";
import { extname } from "node:path";
import { PROOF_PATH, proofOf } from "../../views/page/proof";
import { asset } from "../assets";
import { hasToken, isFromOwnPage, urlOf } from "./auth";

const TYPES: Record<string, string> = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/** The build puts a hash of a chunk's content in its name, so a browser may keep it. */
const HASHED_NAME = /-[A-Z0-9]{8}\.js$/;

/** Nothing is loaded from elsewhere, so an image in a note can't tell anyone that it was read. */
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

/** Serves the page's own files. They hold no data; that only comes over the socket. */
export async function servePageFile(request: IncomingMessage, response: ServerResponse, token: string): Promise<void> {
  const send = (status: number, type: string, body: string | Buffer, caching = "no-store"): void => {
    response.writeHead(status, {
      "Content-Type": `${type}; charset=utf-8`,
      "Content-Security-Policy": POLICY,
      "Referrer-Policy": "no-referrer",
      "X-Content-Type-Options": "nosniff",
      "Cache-Control": caching,
    });
    response.end(body);
  };
  const name = urlOf(request)?.pathname.slice(1) || "index.html";
  if (!isFromOwnPage(request) || (name === "index.html" && !hasToken(request, token))) {
    return send(403, "text/plain", "Open the address that vault-architect serve printed, with its token.");
  }
  if (`/${name}` === PROOF_PATH) {
    const challenge = urlOf(request)?.searchParams.get("challenge") ?? "";
    return send(200, "text/plain", await proofOf(token, request.socket.localPort ?? 0, challenge));
  }
  const type = TYPES[extname(name)];
  const body = type && (await asset(name));
  if (!body) return send(404, "text/plain", "Not found.");
  return send(200, type, body, HASHED_NAME.test(name) ? "max-age=31536000, immutable" : "no-store");
}
