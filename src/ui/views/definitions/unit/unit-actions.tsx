import { Camera, Copy, Image, SquareMousePointer } from "lucide-react";
import type { ReactNode } from "react";
import type { CopyView } from "../../../../engine/views.ts";
import { Button } from "../../../controls/buttons.tsx";
import { PickPictures } from "../../../controls/pick-pictures.tsx";
import { model, useQuery } from "../../../controls/use-model.ts";
import { startImports } from "../../../model/draft-edits.ts";
import { mayChangeDraft } from "../../../model/draft-switching.ts";
import { showDialog } from "../../../model/navigation.ts";

const FROM_A_FILE = "From a PNG, JPG or BMP";

export function UnitActions({ unit, shape }: { unit: string; shape?: CopyView }): ReactNode {
  const { data: art } = useQuery("unitArt", { unit });
  if (!art) return null;
  const { name, picture: path } = art;
  const clone = (): void =>
    showDialog(model, mayChangeDraft(model) ? { kind: "clone", unit: name } : undefined);
  const draw = ({ ref }: CopyView): void =>
    startImports(model, [{ path, from: { model: ref }, becomes: "picture" }]);
  const button = { path: art.button, place: { kind: "button", name } } as const;
  return (
    <div className="row">
      <Button small icon={Copy} label="Clone…" onClick={clone} />
      <PickPictures icon={Image} label="Picture…" title={FROM_A_FILE} target={() => ({ path })} />
      <PickPictures icon={SquareMousePointer} label="Button…" title={FROM_A_FILE} target={() => button} />
      {shape && <Button small icon={Camera} label="Picture from the model…" onClick={() => draw(shape)} />}
    </div>
  );
}
