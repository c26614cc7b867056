import { openSearchPanel } from "@codemirror/search";
import { Compartment, type Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { Search } from "lucide-react";
import {
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type ReactElement,
  type RefObject,
} from "react";
import { isTdfPath, MAX_TEXT_BYTES } from "../../../formats/text-files.ts";
import { countOf, formatExcess } from "../../../wording/format.ts";
import { showDefinition } from "../../model/navigation.ts";
import { Button, CopyLink, Link } from "../buttons.tsx";
import { ListCallout } from "../callout.tsx";
import { Select } from "../fields.tsx";
import { decodeLines, ENCODINGS, GAME_ENCODING, type Encoding } from "../text/encodings.ts";
import { readOnlyView, startOfLine } from "../text/read-only-view.ts";
import { model, useQuery } from "../use-model.ts";
import { HexFallback } from "./hex-viewer.tsx";
import { TextWarnings } from "./text-warnings.tsx";
import { valueLinks } from "./value-links.ts";
import { Foot, type ViewerProps } from "./viewer-parts.tsx";
import "./text-viewer.css";

const marks = new Compartment();

export default function TextViewer({ copy, line }: ViewerProps): ReactElement {
  const isTooLong = copy.size > MAX_TEXT_BYTES;
  const { data, error } = useQuery("readCopy", isTooLong ? undefined : { ref: copy.ref });
  const [size, limit] = formatExcess(copy.size, MAX_TEXT_BYTES);
  if (isTooLong)
    return <HexFallback copy={copy} error={`it has ${size}, and the limit for text is ${limit}`} />;
  return data ? <Text copy={copy} line={line} bytes={data} /> : <HexFallback copy={copy} error={error} />;
}

function Text({ copy, line, bytes }: ViewerProps & { bytes: Uint8Array }): ReactElement {
  const { path, ref } = copy;
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const [encoding, setEncoding] = useState<Encoding>((model.folder.codePage ?? GAME_ENCODING) as Encoding);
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
    if (!chosen.startsWith("utf")) model.setFolder({ codePage: chosen });
  }

  return (
    <>
      <TextWarnings copy={copy} bytes={bytes} encoding={encoding} onEncoding={chooseEncoding} />
      <ListCallout lines={notLoaded}>The game does not load:</ListCallout>
      <div ref={box} className="code fill" />
      <Foot>
        <span>{countOf(text.split(/[\r\n]/).length, "line")}</span>
        {unit && <Link onClick={() => showDefinition(model, "unit", unit)}>Unit page</Link>}
        {terrain && <CopyLink copy={terrain} />}
        <span className="grow" />
        <Select
          className="small encoding"
          aria-label="Encoding"
          value={encoding}
          options={ENCODINGS}
          onChange={chooseEncoding}
        />
        <FindButton editor={editor} />
      </Foot>
    </>
  );
}

export function FindButton({ editor }: { editor: RefObject<EditorView | null> }): ReactElement {
  const find = (): unknown => openSearchPanel(editor.current as EditorView);
  return <Button quiet small icon={Search} label="Find" onClick={find} />;
}

function lineMark(view: EditorView, line: number): Extension {
  const mark = Decoration.line({ class: "wanted-line" });
  return EditorView.decorations.of(Decoration.set(mark.range(startOfLine(view, line))));
}
