import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { archiveReport, verdictReport } from "../../engine/archives/mount-reports.ts";
import { listFiles } from "../../engine/files/file-reports.ts";
import { pageOf, PAGING, PATTERN, READ_ONLY, resultOf } from "./results.ts";
import type { McpFolder } from "./game-folder.ts";

const ARCHIVE = z.string().describe("An archive's path from the top of the folder, such as totala1.hpi");

export function registerArchiveTools(server: McpServer, folder: McpFolder): void {
  server.registerTool(
    "hpi_info",
    {
      description: "An archive's version, key and counts, and whether TA 3.1c would mount it.",
      inputSchema: { path: ARCHIVE },
      annotations: READ_ONLY,
    },
    async ({ path }) => resultOf(archiveReport((await folder.archive(path)).source)),
  );

  server.registerTool(
    "hpi_list",
    {
      description: "An archive's files in stored order, and whether TA 3.1c would mount it.",
      inputSchema: {
        path: ARCHIVE,
        pattern: PATTERN,
        ...PAGING,
      },
      annotations: READ_ONLY,
    },
    async ({ path, pattern, ...paging }) => {
      const { workspace, source } = await folder.archive(path);
      const { items, ...place } = pageOf(listFiles(workspace, { globs: pattern ? [pattern] : [] }), paging);
      const files = items.map(({ file }) => ({ path: file.path, size: file.size }));
      return resultOf({ ...verdictReport(source), files, ...place });
    },
  );
}
