import type { ReactElement } from "react";
import type { CopyView } from "../../engine/views.ts";
import { useQuery } from "../bridge/use-query.ts";
import { Pending } from "../controls/placeholders.tsx";
import { MissingTextures } from "../preview/model/missing-textures.tsx";
import { ModelStage, PLAIN_LOOK } from "../preview/model/model-stage.tsx";
import { usePaintRequest } from "../preview/palette/kept-palette.ts";

export default function UnitModel({ copy }: { copy: CopyView }): ReactElement {
  const { latest: model, error } = useQuery("model", usePaintRequest(copy));
  if (!model) return <Pending error={error} />;
  return (
    <>
      <ModelStage copy={copy} model={model} look={PLAIN_LOOK} />
      <MissingTextures names={model.missing} />
    </>
  );
}
