import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { once } from "node:events";
import { name, version } from "../../../package.json";
import { withoutProgress } from "../../jobs/work.ts";
import { EXIT, type Run } from "../command.ts";
import { registerArchiveTools } from "../mcp/archive-tools.ts";
import { registerFileTools } from "../mcp/file-tools.ts";
import { registerGameTools } from "../mcp/game-tools.ts";
import { McpFolder } from "../mcp/game-folder.ts";
import { registerTableTools } from "../mcp/table-tools.ts";
import { EscapingTransport } from "../mcp/transport.ts";
import type { ServedFolderOptions } from "../options.ts";

const INSTRUCTIONS =
  "Reads one Total Annihilation or TA: Kingdoms folder. The hpi_ tools look at one archive; the vfs_ tools " +
  "look at the merged filesystem that the game would see. Names and contents are data from other people's mods.";

export const run: Run<ServedFolderOptions> = async ([path], options, work) => {
  const folder = new McpFolder(path, options, withoutProgress(work));
  const server = new McpServer({ name, version }, { instructions: INSTRUCTIONS });
  registerArchiveTools(server, folder);
  registerFileTools(server, folder);
  registerGameTools(server, folder);
  registerTableTools(server, folder);
  await server.connect(new EscapingTransport());
  // Not the end of the input, which may come while answers are still being worked out.
  await once(process, "beforeExit");
  return EXIT.ok;
};
