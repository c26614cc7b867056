import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { entriesOf, matching } from "../chosen-files.ts";
import { archiveReport, verdictReport } from "../reports.ts";
import { pageOf, PAGING, READ_ONLY, resultOf } from "./results.ts";
import type { ServedFolder } from "./served-folder.ts";

const ARCHIVE = z.string().describe("An archive's path from the top of the folder, such as totala1.hpi");

export function registerArchiveTools(server: McpServer, folder: ServedFolder): void {
  server.registerTool(
    "hpi_info",
    {
      description: "An archive's version, key and counts, and whether TA 3.1c would mount it.",
      inputSchema: { path: ARCHIVE },
      annotations: READ_ONLY,
    },
    async ({ path }) => resultOf(archiveReport(await folder.archive(path))),
  );

  server.registerTool(
    "hpi_list",
    {
      description: "An archive's files in stored order, and whether TA 3.1c would mount it.",
      inputSchema: {
        path: ARCHIVE,
        pattern: z.string().optional().describe("A glob; one with no slash matches names at any depth"),
        ...PAGING,
      },
      annotations: READ_ONLY,
    },
    async ({ path, pattern, ...paging }) => {
      const source = await folder.archive(path);
      const { items, ...place } = pageOf(matching(entriesOf(source), pattern ? [pattern] : []), paging);
      const files = items.map(({ file }) => ({ path: file.path, size: file.size }));
      return resultOf({ ...verdictReport(source), files, ...place });
    },
  );
}
