import { Download, FileQuestionMark, FolderOpen, Pencil, Plus, Replace } from "lucide-react";
import type { ReactElement } from "react";
import { extensionOf } from "../../../bytes/paths.ts";
import type { PathDetails } from "../../../engine/files/path-details.ts";
import type { CopyView } from "../../../engine/views.ts";
import { isScriptPath, isTextPath, MAX_TEXT_BYTES } from "../../../formats/text-files.ts";
import { DRAFT_ID, hasArchiveExtension } from "../../../layering/source.ts";
import { showControls } from "../../../wording/escape.ts";
import { formatNumber, formatSize } from "../../../wording/format.ts";
import { ErrorBoundary } from "../../controls/error-boundary.tsx";
import { FileIcon } from "../../controls/file-icon.tsx";
import { lazyPart } from "../../controls/lazy-part.tsx";
import { Empty, Pending } from "../../controls/placeholders.tsx";
import { addFromDisk, addToDraft, mayChangeDraft } from "../../model/draft-actions.ts";
import { openInPlace } from "../../model/opening.ts";
import { PickButton } from "../../controls/pick-button.tsx";
import { Preview } from "../../controls/viewers/preview.tsx";
import { downloadCopy } from "../../model/saving.ts";
import { setState, useStore } from "../../model/store.ts";
import { keyOfRef } from "../../model/shown-copy.ts";

const ComparePane = lazyPart(() => import("./compare-pane.tsx"));
const EditorPane = lazyPart(() => import("./editors/editor-pane.tsx"));
const GafEditor = lazyPart(() => import("./editors/gaf-editor.tsx"));
const ScriptEditor = lazyPart(() => import("./editors/script-editor.tsx"));

interface Props {
  copy?: CopyView;
  details?: PathDetails;
  /** These are still the last selection's. */
  isStale: boolean;
}

/** The middle pane, for one selected file. */
export function FilePane({ copy, details, isStale }: Props): ReactElement {
  const focus = useStore((state) => state.focus);
  if (focus?.kind === "compare" || focus?.kind === "edit") {
    return (
      <ErrorBoundary key={focus.kind}>
        {focus.kind === "compare" ? (
          <ComparePane copies={focus.copies} details={details} />
        ) : extensionOf(focus.copy.path) === "gaf" ? (
          <GafEditor key={focus.copy.path} copy={focus.copy} />
        ) : isScriptPath(focus.copy.path) ? (
          <ScriptEditor key={focus.copy.path} copy={focus.copy} />
        ) : (
          <EditorPane copy={focus.copy} />
        )}
      </ErrorBoundary>
    );
  }
  if (!copy)
    return details && !isStale ? (
      <Empty icon={FileQuestionMark} title="No source has this file any more" />
    ) : (
      <Pending />
    );

  const isWinner = copy === details?.copies[0];
  return (
    <section className="pane" aria-label="Preview" inert={isStale}>
      <div className="toolbar file-head wraps">
        <div className="row">
          <FileIcon path={copy.path} />
          <h2 className="clip from-start" title={copy.path}>
            <bdi dir="ltr">{showControls(copy.path)}</bdi>
          </h2>
          {!isWinner && <span className="tag warning">hidden copy</span>}
          <span className="muted clip" title={`${formatNumber(copy.size)} bytes`}>
            {formatSize(copy.size)} · {copy.sourceName}
          </span>
        </div>
        <FileActions copy={copy} />
      </div>
      {!isStale && <Preview key={`${keyOfRef(copy.ref)}:${copy.path}`} copy={copy} line={focus?.line} />}
    </section>
  );
}

function FileActions({ copy }: { copy: CopyView }): ReactElement {
  const { path, size, ref } = copy;
  return (
    <div className="row">
      {(hasArchiveExtension(path) || extensionOf(path) === "kmp") && (
        <button className="button" onClick={() => openInPlace(copy)}>
          <FolderOpen /> Look inside
        </button>
      )}
      {["pcx", "wav"].includes(extensionOf(path)) && (
        <PickButton
          className="button quiet"
          title="Replace it in the draft mod"
          picks="file"
          onPick={(picked) => addFromDisk(picked, { replacing: path })}
        >
          <Replace /> Replace…
        </PickButton>
      )}
      {(extensionOf(path) === "gaf" ||
        ((isTextPath(path) || isScriptPath(path)) && size <= MAX_TEXT_BYTES)) && (
        <button
          className="button quiet"
          title="Edit in the draft mod"
          onClick={() => mayChangeDraft() && setState({ focus: { kind: "edit", copy } })}
        >
          <Pencil /> Edit
        </button>
      )}
      {ref.source !== DRAFT_ID && (
        <button
          className="button quiet"
          title="Add to draft"
          onClick={() => void addToDraft({ kind: "copies", refs: [ref] })}
        >
          <Plus /> <span className="roomy">Add to draft</span>
        </button>
      )}
      <button className="button" onClick={() => downloadCopy(copy)}>
        <Download /> Download
      </button>
    </div>
  );
}
