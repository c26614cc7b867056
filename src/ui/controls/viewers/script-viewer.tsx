import { openSearchPanel } from "@codemirror/search";
import { EditorView } from "@codemirror/view";
import { Search } from "lucide-react";
import { useEffectEvent, useLayoutEffect, useRef, useState, type ReactElement } from "react";
import { capitalize, countOf } from "../../../wording/format.ts";
import { useQuery } from "../use-query.ts";
import { Callout } from "../callout.tsx";
import { useCapped } from "../capped.tsx";
import { Link } from "../link.tsx";
import { Foot } from "./foot.tsx";
import { HexFallback } from "./hex-viewer.tsx";
import { SaveButton } from "./save-button.tsx";
import { readOnlyView, startOfLine } from "../text/read-only-view.ts";
import { Toggle } from "../toggle.tsx";
import type { ViewerProps } from "./viewer-props.ts";

export default function ScriptViewer({ copy }: ViewerProps): ReactElement {
  const { path, ref } = copy;
  const [showsListing, setShowsListing] = useState(false);
  const { data: source, error } = useQuery("scriptSource", { ref });
  const listing = useQuery("scriptListing", showsListing ? { ref } : undefined);
  const { text, outline = [] } = listing.data ?? source ?? {};
  const [scripts, more] = useCapped(outline);
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  /** The script that was last chosen, which stays in view across the switch. */
  const chosen = useRef<number>(undefined);

  function show(place: number): void {
    const view = editor.current;
    chosen.current = place;
    if (view && place in outline)
      view.dispatch({
        effects: EditorView.scrollIntoView(startOfLine(view, outline[place].line), { y: "start" }),
      });
  }
  const showChosen = useEffectEvent(() => chosen.current !== undefined && show(chosen.current));

  useLayoutEffect(() => {
    if (text === undefined) return;
    const view = (editor.current = readOnlyView(box.current, path, text));
    showChosen();
    return () => view.destroy();
  }, [path, text]);

  if (!source) return <HexFallback copy={copy} error={error} />;
  const { version, dialect, pieceCount, codeWords, notices } = source;
  return (
    <>
      <div className="toolbar">
        <Toggle isOn={showsListing} onChange={setShowsListing}>
          Disassembly
        </Toggle>
        <span className="grow" />
        <button className="button quiet small" onClick={() => openSearchPanel(editor.current as EditorView)}>
          <Search /> Find
        </button>
        <SaveButton
          copy={copy}
          what="BOS"
          ending=".bos"
          make={() => new Blob([source.text.replaceAll("\n", "\r\n")])}
        />
      </div>
      {notices.map((notice) => (
        <Callout key={notice} tone="warning">
          {notice}
        </Callout>
      ))}
      <div className="with-side-list">
        <div className="side-list model-parts">
          <h3 className="heading">{countOf(outline.length, "script")}</h3>
          <ul aria-label="Outline">
            {scripts.map(({ name }, place) => (
              <li key={place} className="choice">
                <Link className="plain clip" title={name} onClick={() => show(place)}>
                  {name}
                </Link>
              </li>
            ))}
          </ul>
          {more}
        </div>
        <div className="pane">
          <div ref={box} className="code" />
        </div>
      </div>
      <Foot>
        <span>Version {version}</span>
        <span title="The compiler that it seems to come from">{capitalize(dialect)}</span>
        <span>{countOf(pieceCount, "piece")}</span>
        <span>{countOf(codeWords, "word")} of code</span>
      </Foot>
    </>
  );
}
