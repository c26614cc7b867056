// Who may ask for anything of a served folder.
import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

/** A site can point its own name at this machine, or send a request from its page. It cannot hide either. */
export function isFromOwnPage({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const own = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${socket.localPort ?? ""}`));
  return own.some((url) => host === url.host && (origin === undefined || origin === url.origin));
}

/** In a header, which no link, form or image can send. */
export function hasKey({ headers }: IncomingMessage, key: string): boolean {
  const [given, wanted] = [Buffer.from(headers.authorization ?? ""), Buffer.from(`Bearer ${key}`)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
