import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

export function newToken(): string {
  return randomBytes(18).toString("base64url");
}

export function urlOf(request: IncomingMessage): URL | undefined {
  return URL.canParse(request.url ?? "", "http://localhost")
    ? new URL(request.url ?? "", "http://localhost")
    : undefined;
}

/** The Host check stops DNS rebinding; the Origin check stops other pages, also those on another local port. */
export function isFromOwnPage({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const isOwnHost = ["127.0.0.1", "localhost"].some((name) => host === `${name}:${socket.localPort}`);
  return isOwnHost && (origin === undefined || origin === `http://${host}`);
}

export function hasToken(request: IncomingMessage, token: string): boolean {
  const given = Buffer.from(urlOf(request)?.searchParams.get("token") ?? "");
  return given.length === token.length && timingSafeEqual(given, Buffer.from(token));
}
