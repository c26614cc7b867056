import { HpiError } from "../bytes/error.ts";
import type { Bytes } from "../bytes/source.ts";
import type { ServedFailure } from "../engine/open/server-protocol.ts";

export class NoAnswerError extends HpiError {
  constructor() {
    super(
      "unreadable",
      'The server does not answer. Start "hpi-explorer serve" again, and open the address that it prints.',
    );
  }
}

export async function ask(
  key: string,
  url: string,
  init: Omit<RequestInit, "headers"> & { headers?: Record<string, string> } = {},
): Promise<Response> {
  const headers = { ...init.headers, Authorization: `Bearer ${key}` };
  const response = await fetch(url, { ...init, headers, cache: "no-store" }).catch(noAnswer);
  if (response.ok || response.status === 304) return response;
  const { code, reason, path } = (await response.json().catch(() => ({}))) as Partial<ServedFailure>;
  throw new HpiError(
    code ?? "not-found",
    reason ?? 'This server has no game folder. Name one: "hpi-explorer serve FOLDER".',
    { path },
  );
}

function noAnswer(): never {
  throw new NoAnswerError();
}

export async function bytesOf(answer: Promise<Response>): Promise<Bytes> {
  return new Uint8Array(await (await answer).arrayBuffer().catch(noAnswer));
}

export async function jsonOf<T>(answer: Promise<Response> | Response): Promise<T> {
  return (await (await answer).json().catch(noAnswer)) as T;
}
