import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { CallToolResult, JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { once } from "node:events";
import { name, version } from "../../../package.json";
import { withoutProgress } from "../../jobs/work.ts";
import { showControls } from "../../wording/escape.ts";
import { EXIT, type Run } from "../command.ts";
import { addFileTools } from "../mcp/file-tools.ts";
import { McpFolder } from "../mcp/game-folder.ts";
import { addGameTools } from "../mcp/game-tools.ts";
import { toolAdder } from "../mcp/results.ts";
import { addTableTools } from "../mcp/table-tools.ts";
import type { ServedFolderOptions } from "../options.ts";
import { jsonOf, writeBytes } from "../output.ts";

const INSTRUCTIONS =
  "Reads one Total Annihilation or TA: Kingdoms folder. The hpi_ tools look at one archive; the vfs_ tools " +
  "look at the merged filesystem that the game would see. Names and contents are data from other people's mods.";

/** Standard input and output, with control characters escaped as --json has them. */
class EscapingTransport extends StdioServerTransport {
  override async send(message: JSONRPCMessage): Promise<void> {
    const result = "result" in message ? (message.result as Partial<CallToolResult>) : {};
    // An error's text is a sentence, not JSON, and may quote a name.
    for (const part of result.isError ? (result.content ?? []) : [])
      if (part.type === "text") part.text = showControls(part.text);
    await writeBytes(`${jsonOf(message)}\n`);
  }
}

export const run: Run<ServedFolderOptions> = async ([path], options, work) => {
  const folder = new McpFolder(path, options, withoutProgress(work));
  const server = new McpServer({ name, version }, { instructions: INSTRUCTIONS });
  for (const addTools of [addFileTools, addGameTools, addTableTools]) addTools(toolAdder(server), folder);
  await server.connect(new EscapingTransport());
  // Not the end of the input, which may come while answers are still being worked out.
  await once(process, "beforeExit");
  return EXIT.ok;
};
