import type { ReactElement } from "react";
import type { CappedList } from "../../../engine/views.ts";
import type { Destination } from "../../../export/stored-order.ts";
import type { Method } from "../../../formats/hapi/archive.ts";
import { countOf, listOf } from "../../../wording/format.ts";
import { allSources, labelOf, useOverview } from "../../model/overview.ts";
import { useCapped } from "../../controls/capped.tsx";
import { METHOD_NAMES } from "../../controls/packing-words.ts";
import { useStore } from "../../model/store.ts";
import { isCompressedArchive, methodOf, nameOf, type ExportForm } from "../../model/export-form.ts";

const DESTINATIONS: Record<Destination, string> = {
  v1: "Version 1 archive, for Total Annihilation",
  v2: "Version 2 archive, for TA: Kingdoms",
  folder: "Zip of loose files",
};
const METHOD_HINTS: Record<Method, string> = {
  lz77: "the usual",
  zlib: "smaller",
  stored: "for the Unit Viewer",
};

interface Props {
  form: ExportForm;
  change: (changes: Partial<ExportForm>) => void;
  extras?: CappedList<string>;
}

export function ExportFields({ form, change, extras }: Props): ReactElement {
  const overview = useOverview();
  const hasSelection = useStore((state) => state.selection.length > 0);
  const hasDraft = useStore((state) => state.draft !== undefined);
  const hasFolder = useStore((state) => state.drops.length > 0);
  const scopes = [
    ["selection", "Selection", hasSelection],
    ["draft", "The draft", hasDraft],
    ["archives", "Archives", hasFolder],
    ["everything", "Everything", true],
  ] as const;
  const { destination } = form;
  const option = (
    field: "includeExtras" | "omitIdentical" | "shareIdentical" | "smallest",
    label: string,
  ): ReactElement => (
    <label className="choice">
      <input
        type="checkbox"
        checked={form[field]}
        onChange={({ target }) => change({ [field]: target.checked })}
      />
      {label}
    </label>
  );

  return (
    <>
      <div className="form">
        <span className="label" id="export-scope">
          Include
        </span>
        <div className="stack">
          <div className="row scopes" role="radiogroup" aria-labelledby="export-scope">
            {scopes.map(
              ([includes, label, isOffered]) =>
                isOffered && (
                  <label key={includes} className="choice">
                    <input
                      type="radio"
                      name="includes"
                      checked={form.includes === includes}
                      onChange={() => change({ includes })}
                    />
                    {label}
                  </label>
                ),
            )}
          </div>
          {form.includes === "archives" && <ArchiveChoice form={form} change={change} />}
        </div>

        <label htmlFor="export-name">Name</label>
        <input
          id="export-name"
          className="field"
          spellCheck={false}
          value={nameOf(form, overview)}
          onChange={({ target }) => change({ name: target.value })}
        />

        <span className="label">Options</span>
        <div>
          {option("omitIdentical", "Leave out files identical to what the game already has")}
          {extras && extras.total > 0 && (
            <>
              {option("includeExtras", "Include loose programs, saved games and music")}
              <p className="muted extras">
                {countOf(extras.total, "file")}
                {form.includeExtras ? "" : " left out"}
                {extras.total > extras.items.length ? ", such as " : ": "}
                {listOf(extras.items)}
              </p>
            </>
          )}
        </div>
      </div>
      <details className="advanced">
        <summary>Advanced</summary>
        <div className="form">
          <label htmlFor="export-format">Format</label>
          <select
            id="export-format"
            className="field"
            value={destination}
            onChange={({ target }) => change({ destination: target.value as Destination })}
          >
            {Object.entries(DESTINATIONS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>

          {destination !== "folder" && (
            <>
              <label htmlFor="export-method">Method</label>
              <div className="row">
                <select
                  id="export-method"
                  className="field grow"
                  value={methodOf(form)}
                  onChange={({ target }) => change({ method: target.value as Method })}
                >
                  {(["lz77", "zlib", "stored"] as const).slice(destination === "v2" ? 1 : 0).map((method) => (
                    <option key={method} value={method}>
                      {METHOD_NAMES[method] + (destination === "v1" ? ` (${METHOD_HINTS[method]})` : "")}
                    </option>
                  ))}
                </select>
                {destination === "v1" && (
                  <label className="choice muted key-choice">
                    Key
                    <input
                      className="field"
                      size={6}
                      value={form.key}
                      onChange={({ target }) => change({ key: target.value })}
                    />
                  </label>
                )}
              </div>
              <span className="label">Size</span>
              <div>
                {option("shareIdentical", "Store identical files once")}
                {isCompressedArchive(form) && option("smallest", "Smallest size, for a release (slower)")}
              </div>
            </>
          )}
        </div>
      </details>
    </>
  );
}

function ArchiveChoice({ form: { archiveIds }, change }: Props): ReactElement {
  const [shown, more] = useCapped(
    allSources(useOverview()).filter(({ canBrowse, kind }) => canBrowse && kind !== "draft"),
  );
  return (
    <div className="archive-choice" role="group" aria-label="Archives to include">
      {shown.map((source) => (
        <label key={source.id} className="choice">
          <input
            type="checkbox"
            checked={archiveIds.includes(source.id)}
            onChange={({ target }) =>
              change({
                archiveIds: target.checked
                  ? [...archiveIds, source.id]
                  : archiveIds.filter((id) => id !== source.id),
              })
            }
          />
          <span className="clip grow">{labelOf(source)}</span>
          <span className="muted number">{countOf(source.files, "file")}</span>
        </label>
      ))}
      {more}
    </div>
  );
}
