import type { ReactNode } from "react";
import { asBadInput, HpiError } from "../../../bytes/error.ts";
import type { PaletteChoice } from "../../../engine/previews/palettes.ts";
import { readAnyPalette } from "../../../formats/pal/any-palette.ts";
import { formatExcess } from "../../../wording/format.ts";
import { useQuery } from "../use-query.ts";
import { Link } from "../link.tsx";
import { notifyOfError } from "../../model/notices.ts";
import { keepPalette, useKeptPalette, type KeptPalette } from "../../model/kept-palette.ts";

const MAX_BYTES = 16 * 1024 * 1024;

/** Names the palette in use, and offers another where the open files have none. */
export function PaletteNote(): ReactNode {
  const { kept } = useKeptPalette();
  const { latest: choice } = useQuery("paletteInUse", { kept: kept?.colours });
  if (!choice) return <span>Palette:</span>;
  return (
    <>
      <span>Palette: {describe(choice, kept)}</span>
      {choice.origin !== "files" && (
        <Link
          title="Choose a palette of the game, Microsoft, JASC or GIMP, or an 8-bit .pcx"
          onClick={askForFile}
        >
          Choose a palette…
        </Link>
      )}
      {choice.origin === "kept" && <Link onClick={() => keepPalette()}>Forget it</Link>}
    </>
  );
}

function describe({ origin, copy }: PaletteChoice, kept?: KeptPalette): string {
  if (copy) return origin === "files" ? `from ${copy.sourceName}` : `borrowed from ${copy.path}`;
  if (origin === "kept" && kept)
    return kept.isChosen ? `${kept.name}, chosen` : `remembered from ${kept.name}`;
  return "greys, as none was found";
}

function askForFile(): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    accept: ".pal,.gpl,.psppalette,.pcx",
  });
  input.onchange = () => {
    for (const file of input.files ?? []) chooseFile(file).catch(notifyOfError);
  };
  input.click();
}

async function chooseFile(file: File): Promise<void> {
  try {
    const [size, limit] = formatExcess(file.size, MAX_BYTES);
    if (file.size > MAX_BYTES)
      throw new HpiError("limit", `at ${size} it is over the limit of ${limit} for a palette`);
    const colours = [...readAnyPalette(new Uint8Array(await file.arrayBuffer()))];
    keepPalette({ name: file.name, colours, isChosen: true });
  } catch (error) {
    throw asBadInput(error).at({ path: file.name });
  }
}
