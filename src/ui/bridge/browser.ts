import { proxy, wrap } from "comlink";
import type { EngineApi } from "../../worker/protocol.ts";
import { browserHistory } from "./browser-history.ts";
import { browserStorage } from "./browser-storage.ts";
import { fetchFiles } from "./file-tickets.ts";
import type { Platform, StartWorker } from "./platform.ts";

/** The browser takes hold of the Blob as the download starts. */
const URL_LASTS_MS = 30_000;

const startWorker: StartWorker = ({ onProgress, onDeath }) => {
  const worker = new Worker(new URL("../../worker/engine-worker.ts", import.meta.url), { type: "module" });
  const api = wrap<EngineApi>(worker);
  function die(): void {
    worker.terminate();
    onDeath();
  }
  worker.addEventListener("error", die);
  void api.onProgress(proxy(onProgress));
  void api.onFilesWanted(proxy(fetchFiles));
  // A worker that is killed raises no event, but its lock comes free. Pages on plain http have no locks.
  const lock = `engine-${Math.random()}`;
  api.holdLock(lock).then(
    () => navigator.locks.request(lock, die),
    () => undefined,
  );
  return { call: api.call, cancel: (jobId) => void api.cancel(jobId) };
};

function download(blob: Blob, name: string): void {
  const link = document.createElement("a");
  // With a known type, a browser may add an extension to the name.
  link.href = URL.createObjectURL(blob.slice(0, blob.size, "application/octet-stream"));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LASTS_MS);
}

export function browserPlatform(): Platform {
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
  const servedKey = (isLocal && new URLSearchParams(location.search).get("key")) || undefined;
  return { startWorker, storage: browserStorage(), history: browserHistory(), servedKey, download };
}
