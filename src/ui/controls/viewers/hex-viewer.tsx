import { ChevronDown, ChevronUp } from "lucide-react";
import { useState, type ReactElement } from "react";
import { HpiError } from "../../../bytes/error.ts";
import { decodeText } from "../../../bytes/text.ts";
import type { CopyView } from "../../../engine/views.ts";
import { countOf, formatNumber } from "../../../wording/format.ts";
import { IconButton } from "../buttons.tsx";
import { Callout } from "../callout.tsx";
import { TextField } from "../fields.tsx";
import { Pending } from "../placeholders.tsx";
import { useQuery } from "../use-model.ts";
import { useSize } from "../use-size.ts";
import { Foot } from "./viewer-parts.tsx";

const ROW_HEIGHT = 20;
/** The least width in pixels for each number of bytes in a row. */
const COLUMNS = [
  [1060, 32],
  [570, 16],
  [330, 8],
];

const hex = (value: number, digits: number): string => value.toString(16).toUpperCase().padStart(digits, "0");

/** Stands in for a viewer: nothing while its answer is awaited, then why it failed, over the file's bytes. */
export function HexFallback({ copy, error }: { copy: CopyView; error?: Error | string }): ReactElement {
  if (!error) return <Pending />;
  const reason = typeof error === "string" ? error : error instanceof HpiError ? error.reason : error.message;
  return (
    <>
      <Callout tone={copy.size === 0 ? "warning" : "error"}>
        {copy.path} in {copy.sourceName} cannot be shown: {reason.replace(/\.?$/, ".")}
      </Callout>
      <HexViewer copy={copy} isExplained />
    </>
  );
}

/** One screenful of bytes at a time, so a file's size does not matter. */
export function HexViewer({ copy, isExplained }: { copy: CopyView; isExplained?: boolean }): ReactElement {
  const [box, { width, height }] = useSize();
  const [wanted, setWanted] = useState(0);
  const [marked, setMarked] = useState<number>();
  const [refusal, setRefusal] = useState<string>();

  const columns = COLUMNS.find(([min]) => width >= min)?.[1] ?? 4;
  const page = Math.max(Math.floor(height / ROW_HEIGHT), 1) * columns;
  const last = Math.max(Math.ceil(copy.size / columns) * columns - page, 0);
  const offset = Math.min(wanted - (wanted % columns), last);
  const moveTo = (place: number): void => setWanted(Math.min(Math.max(place, 0), last));
  const turn = (by: number) => () => moveTo(offset + by);
  const steps: Record<string, number> = {
    ArrowUp: -columns,
    ArrowDown: columns,
    PageUp: -page,
    PageDown: page,
    Home: -Infinity,
    End: Infinity,
  };

  const range = { ref: copy.ref, offset, length: page };
  const { data, error } = useQuery("readRange", height > 0 && copy.size > 0 ? range : undefined);
  // The last page stays, under its own offsets, until the next one arrives.
  const [shown, setShown] = useState<{ offset: number; bytes: Uint8Array }>();
  if (data && data !== shown?.bytes) setShown({ offset, bytes: data });

  function goTo(typed: string): void {
    const place = /^(0x[\da-f]+|\d+)$/i.test(typed) ? Number(typed) : NaN;
    if (Number.isNaN(place)) return setRefusal(`"${typed}" is not an offset. Write it as 4096 or 0x1000.`);
    if (place >= copy.size)
      return setRefusal(`${typed} is past the end. The file has ${countOf(copy.size, "byte")}.`);
    setRefusal(undefined);
    setMarked(place);
    moveTo(place);
  }

  return (
    <>
      <div className="toolbar" data-repeats>
        <TextField value="" aria-label="Go to offset" placeholder="Go to offset" onCommit={goTo} />
        <input
          type="range"
          className="grow"
          aria-label="Place in the file"
          max={last}
          step={columns}
          value={offset}
          disabled={last === 0}
          onChange={({ target }) => moveTo(target.valueAsNumber)}
        />
        <IconButton icon={ChevronUp} label="Previous page" disabled={offset === 0} onClick={turn(-page)} />
        <IconButton icon={ChevronDown} label="Next page" disabled={offset === last} onClick={turn(page)} />
      </div>
      {refusal && <Callout tone="error">{refusal}</Callout>}
      {error && !isExplained && <Pending error={error} />}
      <div
        ref={box}
        className="hex fill"
        role="group"
        aria-label="Bytes"
        tabIndex={0}
        onWheel={({ deltaY }) =>
          moveTo(offset + Math.sign(deltaY) * Math.ceil(Math.abs(deltaY) / 40) * columns)
        }
        onKeyDown={({ key }) => key in steps && moveTo(offset + steps[key])}
      >
        {shown && !error && hexRows(shown.offset, shown.bytes, columns, marked)}
      </div>
      <Foot
        facts={[
          countOf(copy.size, "byte"),
          marked !== undefined && `Marked: ${formatNumber(marked)} (0x${hex(marked, 1)})`,
        ]}
      />
    </>
  );
}

function hexRows(offset: number, bytes: Uint8Array, columns: number, marked = -1): ReactElement[] {
  return Array.from({ length: Math.ceil(bytes.length / columns) }, (_, index) => {
    const start = offset + index * columns;
    const row = bytes.subarray(index * columns, (index + 1) * columns);
    const digits = Array.from(row, (byte) => hex(byte, 2)).join(" ");
    const letters = decodeText(row).replace(/[\p{Cc}\u00ad]/gu, "·");
    return (
      <div key={index}>
        <span className="muted">{hex(start, 8)}</span>
        {"  "}
        <Marked text={digits.padEnd(columns * 3 - 1)} from={(marked - start) * 3} length={2} />
        {"  "}
        <span className="letters">
          <Marked text={letters} from={marked - start} length={1} />
        </span>
      </div>
    );
  });
}

function Marked({ text, from, length }: { text: string; from: number; length: number }): ReactElement {
  if (from < 0 || from >= text.length) return <>{text}</>;
  return (
    <>
      {text.slice(0, from)}
      <mark>{text.slice(from, from + length)}</mark>
      {text.slice(from + length)}
    </>
  );
}
