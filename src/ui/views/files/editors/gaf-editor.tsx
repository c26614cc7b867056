import { Check, ImagePlus, Pencil, Plus, Replace, Trash2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import { withoutExtension } from "../../../../bytes/paths.ts";
import { draftFileAt } from "../../../../draft/draft.ts";
import type { GafEdit } from "../../../../engine/art/art-edits.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { DRAFT_ID } from "../../../../layering/source.ts";
import { useQuery } from "../../../controls/use-query.ts";
import { useCapped } from "../../../controls/capped.tsx";
import { Pending } from "../../../controls/placeholders.tsx";
import { TextField } from "../../../controls/text-field.tsx";
import { PickPictures } from "../../../controls/pick-pictures.tsx";
import { EntryList } from "../../../controls/viewers/entry-list.tsx";
import { Playback } from "../../../controls/viewers/playback.tsx";
import { IconButton } from "../../../controls/icon-button.tsx";
import "../../../controls/art/preview.css";
import { setState, useStore } from "../../../model/store.ts";
import { writeToDraft } from "../../../model/draft-actions.ts";
import "./gaf-editor.css";
import { LossWarning } from "../../../controls/loss-warning.tsx";
import { StorageStatus } from "../../../controls/storage-status.tsx";

const NUMBERS = { anchorX: "Anchor X", anchorY: "Anchor Y", ticks: "Ticks" };

/** Each change goes into the draft at once, as a step to undo. */
export default function GafEditor({ copy: original }: { copy: CopyView }): ReactElement {
  const { path } = original;
  const isDrafted = useStore(({ draft }) => draftFileAt(draft, path) !== undefined);
  const copy = isDrafted ? { ...original, ref: { source: DRAFT_ID, path, twin: 0 } } : original;
  const { latest: entries, error } = useQuery("animations", { ref: copy.ref });
  const [wanted, setWanted] = useState(0);
  const entry = Math.max(Math.min(wanted, (entries?.length ?? 0) - 1), 0);
  const animation = entries?.at(entry);
  const [frames, more] = useCapped(animation?.frames ?? []);
  const file = { path, ref: original.ref };
  const change = (edit: GafEdit): void => void writeToDraft("editGaf", { ...file, edit });

  return (
    <section className="pane gaf-editor" aria-label="Editor">
      <div className="toolbar file-head">
        <Pencil className="file-icon accent" />
        <h2 className="clip">{path}</h2>
        <span className="grow" />
        <StorageStatus />
        <button
          className="button primary"
          onClick={() => setState({ focus: { kind: "copy", ref: copy.ref } })}
        >
          <Check /> Done
        </button>
      </div>
      <LossWarning path={path} />
      <div className="toolbar">
        <PickPictures
          className="button small"
          picks="files"
          target={(name) => {
            setWanted(entries?.length ?? 0);
            return { ...file, place: { kind: "newEntry", name: withoutExtension(name).slice(0, 31) } };
          }}
        >
          <Plus /> Add an entry…
        </PickPictures>
        {animation && (
          <>
            <TextField
              key={entry}
              className="field small grow"
              aria-label="Name of the entry"
              value={animation.name}
              onCommit={(name) => change({ kind: "rename", entry, name })}
            />
            <PickPictures
              className="button small"
              picks="files"
              target={() => ({ ...file, place: { kind: "entry", entry } })}
            >
              <Replace /> Replace…
            </PickPictures>
            <IconButton
              icon={Trash2}
              label={`Remove the entry ${animation.name}`}
              onClick={({ detail }) => detail < 2 && change({ kind: "removeEntry", entry })}
            />
          </>
        )}
      </div>
      {!entries || error ? (
        <Pending error={error} />
      ) : (
        <div className="with-side-list">
          {animation && <EntryList copy={copy} entries={entries} chosen={entry} onChoose={setWanted} />}
          <div className="pane">
            {animation && frames.length > 0 && (
              <Playback
                key={`${entry}:${animation.frames.length}`}
                copy={copy}
                entry={entry}
                animation={animation}
              />
            )}
            {animation && (
              <div className="scroll frame-list">
                <table className="table" aria-label="Frames">
                  <thead>
                    <tr>
                      <th>Frame</th>
                      {Object.values(NUMBERS).map((label) => (
                        <th key={label}>{label}</th>
                      ))}
                      <td />
                    </tr>
                  </thead>
                  <tbody>
                    {frames.map((each, frame) => (
                      <tr key={`${entry}:${frame}`}>
                        <td title={`${each.width} × ${each.height}`}>{frame + 1}</td>
                        {(Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]).map((key) => (
                          <td key={key}>
                            <TextField
                              className="field small"
                              aria-label={`${NUMBERS[key]} of frame ${frame + 1}`}
                              value={String(each[key])}
                              onCommit={(typed) =>
                                change({
                                  kind: "setFrame",
                                  entry,
                                  frame,
                                  key,
                                  value: typed ? Number(typed) : NaN,
                                })
                              }
                            />
                          </td>
                        ))}
                        <td>
                          <PickPictures
                            className="button quiet icon"
                            picks="file"
                            title="Replace"
                            aria-label={`Replace frame ${frame + 1}`}
                            target={() => ({ ...file, place: { kind: "frame", entry, frame } })}
                          >
                            <Replace />
                          </PickPictures>
                          <IconButton
                            icon={Trash2}
                            label={`Remove frame ${frame + 1}`}
                            onClick={({ detail }) =>
                              detail < 2 && change({ kind: "removeFrame", entry, frame })
                            }
                          />
                        </td>
                      </tr>
                    ))}
                  </tbody>
                </table>
                {more}
                <PickPictures
                  className="button quiet small"
                  picks="files"
                  target={() => ({ ...file, place: { kind: "moreFrames", entry } })}
                >
                  <ImagePlus /> Add frames…
                </PickPictures>
              </div>
            )}
          </div>
        </div>
      )}
    </section>
  );
}
