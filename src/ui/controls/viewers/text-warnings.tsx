import type { ReactElement } from "react";
import type { CopyView } from "../../../engine/views.ts";
import { isTdfPath } from "../../../formats/text-files.ts";
import { revealCopy } from "../../model/navigation.ts";
import { Link } from "../buttons.tsx";
import { Callout } from "../callout.tsx";
import { declaredEncoding, ENCODINGS, type Encoding } from "../text/encodings.ts";
import { model, useQuery } from "../use-model.ts";

interface Props {
  copy: CopyView;
  bytes: Uint8Array;
  encoding: Encoding;
  onEncoding: (encoding: Encoding) => void;
}

/** What the game would make of a text, where that is not what its author meant. */
export function TextWarnings({ copy, bytes, encoding, onEncoding }: Props): ReactElement {
  const { data = [] } = useQuery("textProblems", isTdfPath(copy.path) ? { ref: copy.ref } : undefined);
  const declared = declaredEncoding(bytes);
  const problems = data.filter(({ kind }) => kind !== "utf-16" && kind !== "utf-8-bom");
  return (
    <>
      {declared && (
        <Callout tone="warning">
          <p>
            {declared === "utf-8"
              ? "This file starts with a UTF-8 byte order mark, which the game misreads."
              : "This file is saved as UTF-16, which the game cannot read."}{" "}
            Save it as ANSI (Windows-1252) in a text editor.{" "}
            {declared !== encoding && (
              <Link onClick={() => onEncoding(declared)}>Read as {ENCODINGS[declared]}</Link>
            )}
          </p>
        </Callout>
      )}
      {problems.length > 0 && (
        <Callout tone="warning">
          <ul className="brief">
            {problems.map(({ line, message, severity }, index) => (
              <li key={index}>
                <p>
                  <Link onClick={() => revealCopy(model, copy, line)}>Line {line}</Link>: {message}.
                  {severity === "fatal" && " The game would quit because of this."}
                </p>
              </li>
            ))}
          </ul>
        </Callout>
      )}
    </>
  );
}
