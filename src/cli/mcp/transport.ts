import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { CallToolResult, JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { showControls } from "../../wording/escape.ts";
import { jsonOf, writeBytes } from "../output.ts";

/** Standard input and output, with control characters escaped as --json has them. */
export class EscapingTransport extends StdioServerTransport {
  override async send(message: JSONRPCMessage): Promise<void> {
    const result = "result" in message ? (message.result as Partial<CallToolResult>) : {};
    // An error's text is a sentence, not JSON, and may quote a name.
    for (const part of result.isError ? (result.content ?? []) : [])
      if (part.type === "text") part.text = showControls(part.text);
    await writeBytes(`${jsonOf(message)}\n`);
  }
}
