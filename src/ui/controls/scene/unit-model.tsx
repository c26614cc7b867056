import type { ReactElement } from "react";
import type { CopyView } from "../../../engine/views.ts";
import type { ScriptSubject } from "../../../game/scripts/script-files.ts";
import { Pending } from "../placeholders.tsx";
import { usePaintRequest, useQuery } from "../use-model.ts";
import { MissingTextures } from "./missing-textures.tsx";
import { PLAIN_LOOK } from "./model-stage.tsx";
import { ScriptedModel } from "./scripted-model.tsx";

interface Props {
  copy: CopyView;
  subject: ScriptSubject;
  namesMissingTextures?: boolean;
}

export default function UnitModel({ copy, subject, namesMissingTextures }: Props): ReactElement {
  const { latest: model, error } = useQuery("model", usePaintRequest(copy));
  const unit = useQuery("unitScript", subject);
  if (!model) return <Pending error={error} />;
  return (
    <>
      <ScriptedModel copy={copy} model={model} look={PLAIN_LOOK} unit={unit} />
      {namesMissingTextures && <MissingTextures names={model.missing} />}
    </>
  );
}
