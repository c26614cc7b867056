import { Eye, Replace, X } from "lucide-react";
import { useMemo, useState, type ReactElement } from "react";
import type { DraftFile } from "../../draft/draft-source.ts";
import type { Standing } from "../../engine/operations/path-details.ts";
import { DRAFT_ID, inLooseOrder } from "../../layering/source.ts";
import { formatSize } from "../../wording/format.ts";
import { useQuery } from "../bridge/use-query.ts";
import { useCapped } from "../controls/capped.tsx";
import { FileIcon } from "../controls/file-icon.tsx";
import { TextField } from "../controls/text-field.tsx";
import { PickButton } from "../open/pick-button.tsx";
import { revealCopy } from "../state/navigation.ts";
import { addFromDisk } from "./disk-files.ts";
import { removeFromDraft, renameInDraft } from "./draft-actions.ts";

export function DraftFiles({ files }: { files: DraftFile[] }): ReactElement {
  const [query, setQuery] = useState("");
  const sorted = useMemo(() => inLooseOrder(files), [files]);
  const [shown, more] = useCapped(
    sorted.filter(({ path }) => path.toLowerCase().includes(query.trim().toLowerCase())),
  );
  const { latest: standings } = useQuery("standings", {
    source: DRAFT_ID,
    paths: shown.map(({ path }) => path),
  });

  return (
    <div className="scroll">
      <table className="table draft-files" aria-label="Files of the draft">
        <thead>
          <tr>
            <th>
              <div className="cell">
                Path
                <input
                  type="search"
                  className="field"
                  aria-label="Filter the draft"
                  placeholder="Filter"
                  value={query}
                  onChange={({ target }) => setQuery(target.value)}
                />
              </div>
            </th>
            <th>In this folder it</th>
            <th className="number">Size</th>
            <th className="number actions">Actions</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((file) => (
            <FileRow key={file.id} file={file} standing={standings?.get(file.path)} />
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}

function FileRow({ file, standing }: { file: DraftFile; standing?: Standing }): ReactElement {
  const { path, blob } = file;
  const named = (verb: string): object => ({
    className: "button quiet icon",
    title: verb,
    "aria-label": `${verb} ${path}`,
  });
  return (
    <tr>
      <td>
        <div className="cell">
          <FileIcon path={path} />
          <TextField
            className="field grow path"
            aria-label={`Rename ${path}`}
            title="Type to rename"
            value={path}
            onCommit={(typed) => renameInDraft(file, typed)}
          />
        </div>
      </td>
      <td>
        {standing?.losesTo && <span className="tag error">loses to {standing.losesTo}</span>}
        {standing?.overrides && <span className="tag good">overrides {standing.overrides}</span>}
        {standing && !standing.losesTo && !standing.overrides && (
          <span className="tag">is the only copy</span>
        )}
      </td>
      <td className="number muted">{formatSize(blob.size)}</td>
      <td className="number">
        <button
          {...named("Show")}
          onClick={() => revealCopy({ path, ref: { source: DRAFT_ID, path, twin: 0 } })}
        >
          <Eye />
        </button>
        <PickButton
          {...named("Replace")}
          picks="file"
          onPick={(picked) => void addFromDisk(picked.map(({ file }) => ({ path, file })))}
        >
          <Replace />
        </PickButton>
        <button {...named("Remove")} onClick={() => removeFromDraft(file)}>
          <X />
        </button>
      </td>
    </tr>
  );
}
