import type { ReactElement } from "react";
import { showControls } from "../../wording/escape.ts";
import { countOf, formatNumber } from "../../wording/format.ts";
import { useQuery } from "../bridge/use-query.ts";
import { Foot } from "./foot.tsx";
import { HexFallback } from "./hex-viewer.tsx";
import type { ViewerProps } from "./viewer-props.ts";

export default function ScriptViewer({ copy }: ViewerProps): ReactElement {
  const { data, error } = useQuery("script", { ref: copy.ref });
  if (!data) return <HexFallback copy={copy} error={error} />;
  const { version, scripts, pieces, sounds, staticCount, codeWords } = data;
  return (
    <>
      <div className="scroll" tabIndex={0}>
        <Names title={countOf(pieces.length, "piece")} names={pieces} />
        {sounds.length > 0 && <Names title={countOf(sounds.length, "sound")} names={sounds} />}
        <table className="table">
          <thead>
            <tr>
              <th>{countOf(scripts.length, "script")}</th>
              <th className="number">Starts at word</th>
              <th className="number">Words</th>
            </tr>
          </thead>
          <tbody>
            {scripts.map(({ name, start, words }, index) => (
              <tr key={index}>
                <td>
                  <code>{showControls(name)}</code>
                </td>
                <td className="number">{formatNumber(start)}</td>
                <td className="number">{formatNumber(words)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Foot>
        <span>Version {version}</span>
        <span>{countOf(codeWords, "word")} of code</span>
        <span>{countOf(staticCount, "static variable")}</span>
      </Foot>
    </>
  );
}

function Names({ title, names }: { title: string; names: string[] }): ReactElement {
  return (
    <div className="padded stack">
      <h3 className="heading">{title}</h3>
      <ol className="row names">
        {names.map((name, index) => (
          <li key={index}>
            <span className="muted">{index}</span> <code>{showControls(name)}</code>
          </li>
        ))}
      </ol>
    </div>
  );
}
