import { X } from "lucide-react";
import type { ReactElement } from "react";
import { equalBytes } from "../../bytes/source.ts";
import { decodeText } from "../../bytes/text.ts";
import type { PathDetails } from "../../engine/operations/path-details.ts";
import type { CopyView } from "../../engine/views.ts";
import { isTextPath, MAX_TEXT_BYTES } from "../../formats/text-files.ts";
import { formatSize } from "../../wording/format.ts";
import { useQuery } from "../bridge/use-query.ts";
import { Callout } from "../controls/callout.tsx";
import { Pending } from "../controls/placeholders.tsx";
import { Preview } from "../preview/preview.tsx";
import { setState } from "../state/store.ts";
import { TextDiff } from "../text/text-diff.tsx";
import { keyOfRef } from "./shown-copy.ts";

type Pair = [CopyView, CopyView];

export default function ComparePane({
  copies,
  details,
}: {
  copies: Pair;
  details?: PathDetails;
}): ReactElement {
  const all: CopyView[] = details ? [...details.copies, ...details.unmounted] : copies;
  const isText = copies.every(({ path, size }) => isTextPath(path) && size <= MAX_TEXT_BYTES);
  const choose = (side: number, key: string): void => {
    const chosen = all.find(({ ref }) => keyOfRef(ref) === key) ?? copies[side];
    setState({ focus: { kind: "compare", copies: copies.with(side, chosen) as Pair } });
  };

  return (
    <section className="pane" aria-label="Comparison">
      <div className="toolbar file-head">
        <h2 className="clip grow">Comparing {copies[1].path}</h2>
        <button className="button" onClick={() => setState({ focus: undefined })}>
          <X /> Close
        </button>
      </div>
      <div className="toolbar">
        {copies.map((copy, side) => (
          <select
            key={side}
            className="field grow"
            aria-label={side === 0 ? "Left copy" : "Right copy"}
            value={keyOfRef(copy.ref)}
            onChange={({ target }) => choose(side, target.value)}
          >
            {all.map(({ ref, sourceName, size }) => (
              <option key={keyOfRef(ref)} value={keyOfRef(ref)}>
                {sourceName} · {formatSize(size)}
              </option>
            ))}
          </select>
        ))}
      </div>
      {isText ? (
        <TextComparison copies={copies} />
      ) : (
        <div className="side-by-side">
          {copies.map((copy, side) => (
            <div key={`${side}:${keyOfRef(copy.ref)}`} className="pane">
              <Preview copy={copy} />
            </div>
          ))}
        </div>
      )}
    </section>
  );
}

function TextComparison({ copies }: { copies: Pair }): ReactElement {
  const left = useQuery("readCopy", { ref: copies[0].ref });
  const right = useQuery("readCopy", { ref: copies[1].ref });
  if (!left.data || !right.data) return <Pending error={left.error ?? right.error} />;
  const [before, after] = [decodeText(left.data), decodeText(right.data)];
  const hasSameLines = before.replace(/\r\n?/g, "\n") === after.replace(/\r\n?/g, "\n");
  return (
    <>
      {hasSameLines && (
        <Callout tone="info">
          {equalBytes(left.data, right.data) ? "They are identical." : "They differ only in their line ends."}
        </Callout>
      )}
      <TextDiff path={copies[1].path} before={before} after={after} />
    </>
  );
}
