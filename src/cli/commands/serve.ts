import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { HpiError } from "../../bytes/error.ts";
import { causeOf, systemCodeOf } from "../../node/system-errors.ts";
import { EXIT, type Run } from "../command.ts";
import { log, printLines } from "../output.ts";

const LOOPBACK = "127.0.0.1";
/** From lib/, where this file is built. */
const APP = join(import.meta.dirname, "../dist");

export const run: Run<{ port: number; open: boolean }> = async (_, { port, open }) => {
  if (!existsSync(join(APP, "index.html")))
    throw new HpiError("not-found", `${APP} does not hold the app; run "npm run build" first`);

  // `dev` looks at the disk for each request, so that an upgrade needs no restart.
  const sendFile = sirv(APP, { dev: true, etag: true });
  const server = createServer((request, response) => {
    // sirv throws on a backward range, and the app asks for none.
    delete request.headers.range;
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (request.method === "GET" || request.method === "HEAD") sendFile(request, response);
    else response.writeHead(405, { Allow: "GET, HEAD" }).end();
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((error: unknown) => {
    const reason =
      systemCodeOf(error) === "EADDRINUSE"
        ? "is in use. If that is HPI Explorer, it is already running; else choose a --port, which has its own drafts"
        : `cannot be used (${causeOf(error)})`;
    throw new HpiError("unsupported", `port ${port} ${reason}`);
  });

  const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  await printLines([address]);
  log("HPI Explorer is running. Press Ctrl+C to stop it.");
  if (open) await openBrowser(address).catch(() => log("No browser opened. Go to the address yourself."));
  await once(server, "close");
  return EXIT.ok;
};

async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import("open");
  await open(address);
}
