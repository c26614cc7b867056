import type { ReactElement } from "react";
import { decodeText } from "../../bytes/text.ts";
import type { CopyView } from "../../engine/views.ts";
import { Pending } from "../controls/placeholders.tsx";
import { useQuery } from "../bridge/use-query.ts";

/** Shows a copy's contents, at a line if one is given. It fills a `.pane`. */
export function Preview({ copy }: { copy: CopyView; line?: number }): ReactElement {
  const { data, error } = useQuery("readRange", { ref: copy.ref, offset: 0, length: 65536 });
  return data ? <pre className="scroll padded">{decodeText(data)}</pre> : <Pending error={error} />;
}
