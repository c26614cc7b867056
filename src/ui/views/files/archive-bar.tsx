import { CircleCheck, Download, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { baseName, withoutExtension } from "../../../bytes/paths.ts";
import type { SourceView } from "../../../engine/files/overview.ts";
import type { CopyView } from "../../../engine/views.ts";
import { showControls } from "../../../wording/escape.ts";
import { countOf, formatSize } from "../../../wording/format.ts";
import { Button } from "../../controls/buttons.tsx";
import { WhySkipped } from "../../controls/source-status.tsx";
import { model, useOverview, useQuery } from "../../controls/use-model.ts";
import { downloadZip } from "../../model/saving.ts";

/** Heads Files while one archive is all that is open. Whether it mounts is all that there is to say of its layering. */
export function ArchiveBar({ archive, shown }: { archive: SourceView; shown?: CopyView }): ReactElement {
  const { profile, files, bytes } = useOverview();
  const health = useQuery("verifyCopies", shown && { refs: [shown.ref] }).data?.[0];
  const fault = health?.damage ?? health?.checksumWarning;
  const name = showControls(archive.name);
  return (
    <div className="archive-bar row">
      <section className="grow" aria-label="Layering">
        <h2 className="title">
          {name}{" "}
          {archive.canBrowse && (
            <span className="muted">
              {countOf(files, "file")} · {bytes === undefined ? "…" : formatSize(bytes)}
            </span>
          )}
        </h2>
        <p className={archive.refusal ? "warning" : "good"}>
          {archive.refusal ? <TriangleAlert /> : <CircleCheck />}
          {profile.name} would {archive.refusal && "not "}mount it
          {!archive.refusal &&
            profile.game === "kingdoms" &&
            ", but only if it is signed or the game is started with -disablecavedogverification"}
          .
        </p>
        <WhySkipped source={archive} />
        {shown && fault && (
          <p className="warning">
            <TriangleAlert />
            {showControls(`${shown.path}: ${fault}`)}
          </p>
        )}
      </section>
      {files > 0 && (
        <Button
          primary
          icon={Download}
          label="Extract all"
          title="Save every file in a .zip"
          onClick={() =>
            downloadZip(model, { kind: "everything" }, `${withoutExtension(baseName(archive.name))}.zip`)
          }
        />
      )}
    </div>
  );
}
