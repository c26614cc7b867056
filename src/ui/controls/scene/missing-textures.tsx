import type { ReactNode } from "react";
import { showControls } from "../../../wording/escape.ts";
import { countOf } from "../../../wording/format.ts";
import { Callout } from "../callout.tsx";

export function MissingTextures({ names }: { names: string[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <Callout tone="warning">
      <p className="brief small" tabIndex={0}>
        The open files lack {countOf(names.length, "texture")}, so a flat colour is used for:{" "}
        {showControls(names.join(", "))}.
      </p>
    </Callout>
  );
}
