import { ArrowRight } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { ImportPreview } from "../../../engine/art/picture-import.ts";
import { showControls } from "../../../wording/escape.ts";
import { countOf, formatSize } from "../../../wording/format.ts";
import type { CallOptions } from "../../bridge/client.ts";
import { PaletteNote } from "../../controls/art/palette-note.tsx";
import { PictureCanvas } from "../../controls/art/picture-canvas.tsx";
import { Button } from "../../controls/buttons.tsx";
import { Callout, Callouts } from "../../controls/callout.tsx";
import { Dialog } from "../../controls/dialog.tsx";
import { Checkbox, Select, TextField } from "../../controls/fields.tsx";
import { LossWarning } from "../../controls/loss-warning.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { useAnswer } from "../../controls/use-answer.ts";
import { model, useModel } from "../../controls/use-model.ts";
import { offerUndo } from "../../model/draft-edits.ts";
import type { Import } from "../../model/folder.ts";
import { keptColours } from "../../model/palette.ts";
import {
  convertHere,
  convertIntoDraft,
  fileOf,
  isInDraft,
  keepAsItIs,
  requestOf,
  type PictureOptions,
} from "./conversions.ts";
import "./import.css";

async function tryConverting(
  item: Import,
  options: PictureOptions,
  call: CallOptions,
): Promise<{ preview?: ImportPreview; converted?: Blob }> {
  if (item.becomes === "picture")
    return { preview: await model.call("previewImport", requestOf(item, options), call) };
  return { converted: new Blob([await convertHere(item)], { type: "audio/wav" }) };
}

const finish = (done: Import[]): void =>
  model.setFolder({ imports: model.folder.imports.filter((each) => !done.includes(each)) });

/** Shows the first waiting file before and after, and asks what to do. */
export function ImportDialog({ queue }: { queue: Import[] }): ReactElement {
  const [item] = queue;
  const [options, setOptions] = useState<PictureOptions>({ fit: "crop" });

  const [isBusy, setBusy] = useState(false);
  const palette = useModel(keptColours);
  const question = item.becomes && JSON.stringify([options, palette]);
  const { latest, error, isLoading } = useAnswer(question, (call) => tryConverting(item, options, call));
  // The choices stay on screen after one that fails, so that it can be taken back.
  const [{ preview, converted }, setShown] = useState<NonNullable<typeof latest>>({});
  if (latest && (latest.preview !== preview || latest.converted !== converted)) setShown(latest);
  const [own, all] = [fileOf(item), queue.filter(({ becomes }) => becomes)];

  async function accept(items: Import[]): Promise<void> {
    setBusy(true);
    let count = 0;
    for (const each of items)
      count += Number(
        await convertIntoDraft(each, each === item ? options : { ...options, size: undefined }),
      );
    const made =
      items.length > 1 ? countOf(count, "file") : item.unit ? `a new sound for ${item.unit}` : item.path;
    if (count > 0) offerUndo(model, `Made ${made}`);
    finish(items);
  }
  function keep(items: Import[]): void {
    items.forEach(keepAsItIs);
    finish(items);
  }
  const mayBeStored = (item.becomes ?? item.ownPath) !== undefined;
  const keepable = queue.filter(({ ownPath }) => ownPath);
  const isReady = !isLoading && !error && !isBusy;
  const button = (label: string, run: () => unknown): ReactElement => (
    <Button quiet label={label} disabled={isBusy} onClick={() => run()} />
  );

  return (
    <Dialog
      title={showControls(item.unit ? `A sound for ${item.unit}` : item.path)}
      verb={item.becomes && "Convert"}
      onAccept={isReady ? () => void accept([item]) : undefined}
      onClose={() => finish(queue)}
      foot={
        <>
          {item.ownPath &&
            button(keepable.length > 1 ? `Keep all ${keepable.length} as they are` : "Keep it as it is", () =>
              keep(keepable),
            )}
          {queue.length > 1 && button("Skip", () => finish([item]))}
          {all.length > 1 && button(`Convert all ${all.length}`, () => accept(all))}
        </>
      }
    >
      {item.why && (
        <p>
          <strong>{showControls(own?.name ?? "")}</strong>: {item.why}.
          {!item.becomes && " It cannot be converted."}
          {!item.renaming &&
            mayBeStored &&
            isInDraft(item.path) &&
            " This would change the draft's file of the same name."}
        </p>
      )}
      {error && <Callout tone="error">{error.message}</Callout>}
      {isLoading && !preview && <Pending />}
      {preview && (
        <PictureChoices
          preview={preview}
          options={options}
          onChange={(changes) => setOptions({ ...options, ...changes })}
        />
      )}
      {own && converted && item.becomes === "sound" && (
        <div className="before-after">
          <Sound label="Before" blob={own.file} />
          <ArrowRight />
          <Sound label="After: mono, 8-bit, 11,025 Hz" blob={converted} />
        </div>
      )}
      {item.becomes === "picture" && (
        <p className="row muted">
          <PaletteNote />
        </p>
      )}
      {mayBeStored && !item.unit && <LossWarning path={item.path} />}
    </Dialog>
  );
}

function Sound({ label, blob }: { label: string; blob: Blob }): ReactElement {
  const attach = (audio: HTMLAudioElement): (() => void) => {
    const url = (audio.src = URL.createObjectURL(blob));
    return () => URL.revokeObjectURL(url);
  };
  return (
    <figure>
      <audio ref={attach} controls aria-label={label} />
      <figcaption className="caption">
        {label} · {formatSize(blob.size)}
      </figcaption>
    </figure>
  );
}

interface PictureChoicesProps {
  preview: ImportPreview;
  options: PictureOptions;
  onChange: (changes: PictureOptions) => void;
}

function PictureChoices({
  preview: { kind, before, after, ownSize, size, isSizeFixed, effect, warnings },
  options: { fit, dither = false },
  onChange,
}: PictureChoicesProps): ReactElement {
  return (
    <>
      <div className="before-after">
        <figure>
          <PictureCanvas picture={before} role="img" aria-label="Before" />
          <figcaption className="caption">
            Before: {ownSize.width} × {ownSize.height}
          </figcaption>
        </figure>
        <ArrowRight />
        <figure>
          <div role="img" aria-label="After">
            {after.map((picture, index) => (
              <PictureCanvas key={index} picture={picture} />
            ))}
          </div>
          <figcaption className="caption">
            After: {kind === "animation" ? "frames" : `a ${kind}`} of {size.width} × {size.height}
          </figcaption>
        </figure>
      </div>
      <div className="row import-options">
        <Select
          aria-label="Crop or fit"
          value={fit}
          options={{ crop: "Crop to fill it", fit: "Fit all of it in" }}
          onChange={(each) => onChange({ fit: each })}
        />
        <Checkbox checked={dither} onChange={(isOn) => onChange({ dither: isOn })}>
          Dither
        </Checkbox>
        {!isSizeFixed &&
          (["width", "height"] as const).map((key) => (
            <label key={key} className="choice">
              {key === "width" ? "Width" : "Height"}
              <TextField
                inputMode="numeric"
                value={String(size[key])}
                onCommit={(typed) =>
                  /^[1-9]\d{0,4}$/.test(typed) && onChange({ size: { ...size, [key]: Number(typed) } })
                }
              />
            </label>
          ))}
      </div>
      {effect && <p>{showControls(effect)}</p>}
      <Callouts texts={warnings} />
    </>
  );
}
