import { Camera, Copy, Image, SquareMousePointer } from "lucide-react";
import type { ReactNode } from "react";
import type { CopyView } from "../../../../engine/views.ts";
import { useQuery } from "../../../controls/use-query.ts";
import { mayChangeDraft, startImports } from "../../../model/draft-actions.ts";
import { PickPictures } from "../../../controls/pick-pictures.tsx";
import { setState } from "../../../model/store.ts";

export function UnitActions({ unit, model }: { unit: string; model?: CopyView }): ReactNode {
  const { data: art } = useQuery("unitArt", { unit });
  if (!art) return null;
  const { name, picture, button } = art;
  return (
    <div className="row">
      <button className="button small" onClick={() => mayChangeDraft() && setState({ cloning: name })}>
        <Copy /> Clone…
      </button>
      <PickPictures
        className="button small"
        picks="file"
        title="Give it a picture from a PNG, JPG or BMP"
        target={() => ({ path: picture })}
      >
        <Image /> Picture…
      </PickPictures>
      <PickPictures
        className="button small"
        picks="file"
        title="Give it a build button from a PNG, JPG or BMP"
        target={() => ({ path: button, place: { kind: "button", name } })}
      >
        <SquareMousePointer /> Button…
      </PickPictures>
      {model && (
        <button
          className="button small"
          onClick={() => startImports([{ path: picture, from: { model: model.ref }, becomes: "picture" }])}
        >
          <Camera /> Picture from the model…
        </button>
      )}
    </div>
  );
}
