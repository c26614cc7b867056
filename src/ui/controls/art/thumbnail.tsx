import type { ReactElement, ReactNode } from "react";
import { extensionOf } from "../../../bytes/paths.ts";
import type { CopyView } from "../../../engine/views.ts";
import { usePaintRequest, useQuery } from "../use-model.ts";
import { PictureCanvas } from "./picture-canvas.tsx";
import { BITMAP_EXTENSIONS, useBitmap } from "./use-bitmap.ts";

const INDEXED_EXTENSIONS = ["gaf", "sct", "tnt", "3do"];
const PAINTED_EXTENSIONS = ["pcx", "pal", "taf", ...INDEXED_EXTENSIONS];
const MAX_BITMAP_BYTES = 4 * 1024 * 1024;

interface Props {
  copy: CopyView;
  /** Of a GAF. */
  entry?: number;
  /** In CSS pixels. */
  side: number;
  /** Shown where there is no picture. */
  fallback?: ReactNode;
}

export function hasThumbnail({ path, size }: CopyView): boolean {
  const extension = extensionOf(path);
  return (
    PAINTED_EXTENSIONS.includes(extension) ||
    (BITMAP_EXTENSIONS.includes(extension) && size <= MAX_BITMAP_BYTES)
  );
}

export function needsPalette({ path }: CopyView): boolean {
  return INDEXED_EXTENSIONS.includes(extensionOf(path));
}

export function Thumbnail({ copy, ...props }: Omit<Props, "copy"> & { copy?: CopyView }): ReactElement {
  const Source = copy && BITMAP_EXTENSIONS.includes(extensionOf(copy.path)) ? Decoded : Painted;
  return (
    <span className="thumbnail centered" style={{ width: props.side, height: props.side }} aria-hidden>
      {copy && hasThumbnail(copy) ? <Source copy={copy} {...props} /> : props.fallback}
    </span>
  );
}

/** At twice the size, which the browser smooths as it shrinks it. */
function Painted({ copy, entry, side, fallback }: Props): ReactNode {
  const { latest, isLoading } = useQuery("thumbnail", { ...usePaintRequest(copy), entry, side: side * 2 });
  return latest ? <PictureCanvas picture={latest} /> : !isLoading && fallback;
}

function Decoded({ copy, side, fallback }: Props): ReactNode {
  const { data, error } = useBitmap(copy, side * 2);
  return data ? <PictureCanvas picture={data} /> : error && fallback;
}
