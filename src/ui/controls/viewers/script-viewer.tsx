import { EditorView } from "@codemirror/view";
import { useEffectEvent, useLayoutEffect, useRef, useState, type ReactElement } from "react";
import { capitalize, countOf } from "../../../wording/format.ts";
import { Link, Toggle } from "../buttons.tsx";
import { Callouts } from "../callout.tsx";
import { List } from "../lists.tsx";
import { readOnlyView, startOfLine } from "../text/read-only-view.ts";
import { useQuery } from "../use-model.ts";
import { HexFallback } from "./hex-viewer.tsx";
import { FindButton } from "./text-viewer.tsx";
import { Foot, SaveButton, type ViewerProps } from "./viewer-parts.tsx";

export default function ScriptViewer({ copy }: ViewerProps): ReactElement {
  const { path, ref } = copy;
  const [showsListing, setShowsListing] = useState(false);
  const { data: source, error } = useQuery("scriptSource", { ref });
  const listing = useQuery("scriptListing", showsListing ? { ref } : undefined);
  const { text, outline = [] } = listing.data ?? source ?? {};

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
        <Toggle label="Disassembly" isOn={showsListing} onChange={setShowsListing} />
        <span className="grow" />
        <FindButton editor={editor} />
        <SaveButton copy={copy} ending=".bos" make={() => new Blob([source.text.replaceAll("\n", "\r\n")])} />
      </div>
      <Callouts texts={notices} />
      <div className="with-side-list fill">
        <div className="side-list model-parts">
          <List heading={countOf(outline.length, "script")} label="Outline" items={outline}>
            {({ name }, place) => (
              <li className="choice">
                <Link className="plain clip" title={name} onClick={() => show(place)}>
                  {name}
                </Link>
              </li>
            )}
          </List>
        </div>
        <div className="pane">
          <div ref={box} className="code fill" />
        </div>
      </div>
      <Foot
        facts={[`Version ${version}`, countOf(pieceCount, "piece"), `${countOf(codeWords, "word")} of code`]}
      >
        <span title="The compiler that probably made it">{capitalize(dialect)}</span>
      </Foot>
    </>
  );
}
