import { openSearchPanel } from "@codemirror/search";
import { Compartment, type Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { Search } from "lucide-react";
import { useEffect, useLayoutEffect, useMemo, useRef, useState, type ReactElement } from "react";
import { create } from "zustand";
import { isTdfPath, MAX_TEXT_BYTES } from "../../../formats/text-files.ts";
import { countOf, formatExcess } from "../../../wording/format.ts";
import { useQuery } from "../use-query.ts";
import { Callout, Lines } from "../callout.tsx";
import { CopyLink, Link } from "../link.tsx";
import { showDefinition } from "../../model/navigation.ts";
import { Foot } from "./foot.tsx";
import { HexFallback } from "./hex-viewer.tsx";
import type { ViewerProps } from "./viewer-props.ts";
import { decodeLines, ENCODINGS, GAME_ENCODING, type Encoding } from "../text/encodings.ts";
import { readOnlyView, startOfLine } from "../text/read-only-view.ts";
import "./text-viewer.css";
import { TextWarnings } from "./text-warnings.tsx";
import { valueLinks } from "./value-links.ts";

/** One author's files share a code page, so the choice carries over to the next file. */
const useCodePage = create<Encoding>(() => GAME_ENCODING);
const marks = new Compartment();

export default function TextViewer({ copy, line }: ViewerProps): ReactElement {
  const isTooLong = copy.size > MAX_TEXT_BYTES;
  const { data, error } = useQuery("readCopy", isTooLong ? undefined : { ref: copy.ref });
  const [size, limit] = formatExcess(copy.size, MAX_TEXT_BYTES);
  if (isTooLong)
    return <HexFallback copy={copy} error={`at ${size} it is over the limit of ${limit} for text`} />;
  return data ? <Text copy={copy} line={line} bytes={data} /> : <HexFallback copy={copy} error={error} />;
}

function Text({ copy, line, bytes }: ViewerProps & { bytes: Uint8Array }): ReactElement {
  const { path, ref } = copy;
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const [encoding, setEncoding] = useState<Encoding>(useCodePage.getState());
  const text = useMemo(() => decodeLines(bytes, encoding), [bytes, encoding]);
  const named = useQuery("textLinks", isTdfPath(path) ? { ref } : undefined);
  const { unit, terrain, links, notLoaded = [] } = named.data ?? {};
  // Links that were found in other bytes, or in bytes read another way, would lie on the wrong words.
  const fittingLinks = named.isLoading || encoding.startsWith("utf-16") ? undefined : links;

  useLayoutEffect(() => {
    const view = readOnlyView(box.current, path, text, marks.of([]));
    editor.current = view;
    return () => view.destroy();
  }, [path, text]);

  useEffect(() => {
    const view = editor.current as EditorView;
    const linked = fittingLinks ? valueLinks(fittingLinks, bytes, encoding) : [];
    view.dispatch({ effects: marks.reconfigure([linked, line ? lineMark(view, line) : []]) });
  }, [text, fittingLinks, bytes, encoding, line]);

  useEffect(() => {
    const view = editor.current as EditorView;
    if (line) view.dispatch({ effects: EditorView.scrollIntoView(startOfLine(view, line), { y: "center" }) });
  }, [text, line]);

  function chooseEncoding(chosen: Encoding): void {
    setEncoding(chosen);
    if (!chosen.startsWith("utf")) useCodePage.setState(chosen, true);
  }

  return (
    <>
      <TextWarnings copy={copy} bytes={bytes} encoding={encoding} onEncoding={chooseEncoding} />
      {notLoaded.length > 0 && (
        <Callout tone="warning">
          The game does not load:
          <Lines lines={notLoaded} />
        </Callout>
      )}
      <div ref={box} className="code" />
      <Foot>
        <span>{countOf(text.split(/[\r\n]/).length, "line")}</span>
        {unit && <Link onClick={() => showDefinition("unit", unit)}>Unit page</Link>}
        {terrain && <CopyLink copy={terrain} />}
        <span className="grow" />
        <select
          className="field encoding"
          aria-label="Encoding"
          value={encoding}
          onChange={({ target }) => chooseEncoding(target.value as Encoding)}
        >
          {Object.entries(ENCODINGS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <button className="button quiet small" onClick={() => openSearchPanel(editor.current as EditorView)}>
          <Search /> Find
        </button>
      </Foot>
    </>
  );
}

function lineMark(view: EditorView, line: number): Extension {
  const mark = Decoration.line({ class: "wanted-line" });
  return EditorView.decorations.of(Decoration.set(mark.range(startOfLine(view, line))));
}
