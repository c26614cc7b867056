import type { ReactElement } from "react";
import type { ExportPreview } from "../../../engine/export/saving.ts";
import { countOf } from "../../../wording/format.ts";
import { Callout, Callouts, ListCallout } from "../../controls/callout.tsx";

/** What would come of saving, told beforehand. */
export function ExportForecast({ preview }: { preview: ExportPreview }): ReactElement {
  const { forecast, warnings, definitionChanges, systemFiles } = preview;
  const losses = forecast?.losses.flatMap(({ source, paths }) =>
    paths.map((path) => `${path} loses to ${source}`),
  );
  const { overwrites } = forecast ?? {};
  return (
    <>
      {forecast ? (
        <Callout tone={forecast.mounts ? "good" : "warning"}>
          {forecast.sentence}
          {forecast.behindOriginals > 0 &&
            ` ${countOf(forecast.behindOriginals, "file")} would stay hidden for as long as the originals are in the folder.`}
        </Callout>
      ) : (
        <Callout tone="info">
          Loose files are for reading and for other tools. The unmodified game ignores loose unit and weapon
          files, so pack them again to play.
        </Callout>
      )}
      <ListCallout noun="file" lines={losses ?? []}>
        would lose to another source:
      </ListCallout>
      <ListCallout noun="file" lines={overwrites?.paths ?? []}>
        of {overwrites?.source} would be lost, because this would replace that archive:
      </ListCallout>
      <ListCallout noun="definition" lines={definitionChanges}>
        would get a different winner, because{" "}
        {forecast
          ? "no order of files in one archive keeps every winner"
          : "the game reads loose files in the order of their names"}
        :
      </ListCallout>
      <ListCallout tone="info" noun="file" lines={systemFiles}>
        that Windows, macOS or git made will be left out:
      </ListCallout>
      <Callouts texts={warnings} />
    </>
  );
}
