import { ArrowRight } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import type { ImportPreview } from "../../../engine/art/picture-import.ts";
import { showControls } from "../../../wording/escape.ts";
import { countOf, formatSize } from "../../../wording/format.ts";
import { call, isCancellation } from "../../bridge/client.ts";
import { Callout } from "../../controls/callout.tsx";
import { Dialog } from "../../controls/dialog.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { TextField } from "../../controls/text-field.tsx";
import { sayDrafted } from "../../model/draft-actions.ts";
import { LossWarning } from "../../controls/loss-warning.tsx";
import { useKeptPalette } from "../../model/kept-palette.ts";
import { PaletteNote } from "../../controls/art/palette-note.tsx";
import { PictureCanvas } from "../../controls/art/picture-canvas.tsx";
import { setState, type Import } from "../../model/store.ts";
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

interface Outcome {
  options: PictureOptions;
  preview?: ImportPreview;
  converted?: Blob;
  error?: Error;
}

const finish = (done: Import[]): void =>
  setState(({ importing }) => ({ importing: importing?.filter((each) => !done.includes(each)) }));

/** Shows the first waiting file before and after, and asks what to do. */
export default function ImportDialog({ queue }: { queue: Import[] }): ReactElement {
  const [item] = queue;
  const [options, setOptions] = useState<PictureOptions>({ fit: "crop" });
  const [outcome, setOutcome] = useState<Outcome>();
  const [isBusy, setBusy] = useState(false);
  const palette = useKeptPalette(({ kept }) => kept);
  const { preview, converted, error } = outcome ?? {};
  const [own, all] = [fileOf(item), queue.filter(({ becomes }) => becomes)];

  useEffect(() => {
    if (!item.becomes) return;
    const controller = new AbortController();
    const asking =
      item.becomes === "picture"
        ? call("previewImport", requestOf(item, options), { signal: controller.signal }).then((result) => ({
            preview: result,
          }))
        : convertHere(item).then((bytes) => ({ converted: new Blob([bytes], { type: "audio/wav" }) }));
    asking.then(
      (result) => controller.signal.aborted || setOutcome({ options, ...result }),
      (failure: unknown) =>
        isCancellation(failure) ||
        setOutcome((last) => ({ options, preview: last?.preview, error: failure as Error })),
    );
    return () => controller.abort();
  }, [item, options, palette]);

  async function accept(items: Import[]): Promise<void> {
    setBusy(true);
    let count = 0;
    for (const each of items)
      count += Number(
        await convertIntoDraft(each, each === item ? options : { ...options, size: undefined }),
      );
    if (count > 0) sayDrafted(`Made ${items.length > 1 ? countOf(count, "file") : item.path}`);
    finish(items);
  }
  function keep(items: Import[]): void {
    items.forEach(keepAsItIs);
    finish(items);
  }
  const mayBeStored = (item.becomes ?? item.ownPath) !== undefined;
  const keepable = queue.filter(({ ownPath }) => ownPath);
  const isReady = outcome?.options === options && !error && !isBusy;
  const button = (label: string, run: () => unknown): ReactElement => (
    <button type="button" className="button quiet" disabled={isBusy} onClick={() => void run()}>
      {label}
    </button>
  );

  return (
    <Dialog
      title={showControls(item.path)}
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
            " The draft's own file of this name would be changed."}
        </p>
      )}
      {error && <Callout tone="error">{error.message}</Callout>}
      {item.becomes && !outcome && <Pending />}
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
      {mayBeStored && <LossWarning path={item.path} />}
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
      <figcaption>
        {label} · {formatSize(blob.size)}
      </figcaption>
    </figure>
  );
}

function PictureChoices({
  preview: { kind, before, after, ownSize, size, isSizeFixed, effect, warnings },
  options: { fit, dither = false },
  onChange,
}: {
  preview: ImportPreview;
  options: PictureOptions;
  onChange: (changes: PictureOptions) => void;
}): ReactElement {
  return (
    <>
      <div className="before-after">
        <figure>
          <PictureCanvas picture={before} role="img" aria-label="Before" />
          <figcaption>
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
          <figcaption>
            After: {kind === "animation" ? "frames" : `a ${kind}`} of {size.width} × {size.height}
          </figcaption>
        </figure>
      </div>
      <div className="row import-options">
        <select
          className="field"
          aria-label="Crop or fit"
          value={fit}
          onChange={({ target }) => onChange({ fit: target.value as typeof fit })}
        >
          <option value="crop">Crop to fill it</option>
          <option value="fit">Fit all of it in</option>
        </select>
        <label className="choice">
          <input
            type="checkbox"
            checked={dither}
            onChange={({ target }) => onChange({ dither: target.checked })}
          />
          Dither
        </label>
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
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
    </>
  );
}
