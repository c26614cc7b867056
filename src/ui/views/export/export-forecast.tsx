import type { ReactElement } from "react";
import { sumOf } from "../../../collections/collections.ts";
import type { ExportPreview } from "../../../engine/export/saving.ts";
import { countOf } from "../../../wording/format.ts";
import { Callout, Lines } from "../../controls/callout.tsx";

/** What would come of saving, told beforehand. */
export function ExportForecast({ preview }: { preview: ExportPreview }): ReactElement {
  const { forecast, warnings, definitionChanges, systemFiles } = preview;
  const lost = sumOf(forecast?.losses ?? [], ({ paths }) => paths.length);
  return (
    <>
      {forecast ? (
        <Callout tone={forecast.mounts ? "good" : "warning"}>
          {forecast.sentence}
          {forecast.behindOriginals > 0 &&
            ` ${countOf(forecast.behindOriginals, "file")} would stay behind what ${forecast.behindOriginals === 1 ? "it was" : "they were"} packed from, while that is in the folder.`}
        </Callout>
      ) : (
        <Callout tone="info">
          Loose files are for reading and for other tools. The stock game ignores loose unit and weapon files,
          so pack them again to play.
        </Callout>
      )}
      {forecast && lost > 0 && (
        <Callout tone="warning">
          {countOf(lost, "file")} would lose to another source:
          <Lines
            lines={forecast.losses.flatMap(({ source, paths }) =>
              paths.slice(0, 200).map((path) => `${path} loses to ${source}`),
            )}
            total={lost}
          />
        </Callout>
      )}
      {forecast?.overwrites && (
        <Callout tone="warning">
          It would take the place of {forecast.overwrites.source}, and{" "}
          {countOf(forecast.overwrites.paths.length, "file")} of that archive would be lost:
          <Lines lines={forecast.overwrites.paths.slice(0, 200)} total={forecast.overwrites.paths.length} />
        </Callout>
      )}
      {definitionChanges.total > 0 && (
        <Callout tone="warning">
          {countOf(definitionChanges.total, "definition")} would get a different winner, because{" "}
          {forecast ? "one archive's order cannot keep every winner" : "the game lists loose files by name"}:
          <Lines lines={definitionChanges.items} total={definitionChanges.total} />
        </Callout>
      )}
      {systemFiles.total > 0 && (
        <Callout tone="info">
          {countOf(systemFiles.total, "file")} that Windows, macOS or git made{" "}
          {systemFiles.total === 1 ? "is" : "are"} left out:
          <Lines lines={systemFiles.items} total={systemFiles.total} />
        </Callout>
      )}
      {warnings.map(({ code, message }) => (
        <Callout key={code} tone="warning">
          {message}
        </Callout>
      ))}
    </>
  );
}
