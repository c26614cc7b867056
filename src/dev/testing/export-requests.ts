import type { ExportRequest } from "../../engine/export/saving.ts";

/** Everything, as the export dialog starts. */
export function exportRequest(changes: Partial<ExportRequest> = {}): ExportRequest {
  const contents = { includeExtras: false, omitIdentical: false, leaveOut: [] };
  return {
    scope: { kind: "everything" },
    destination: "v1",
    name: "new.ufo",
    options: {},
    ...contents,
    ...changes,
  };
}
