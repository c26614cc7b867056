import { useEffect, useEffectEvent, useState, type ComponentProps, type ReactElement } from "react";
import type { UnitScript } from "../../../engine/scripts/scripts.ts";
import { UnitSimulation } from "../../../game/scripts/unit-simulation.ts";
import { Callout } from "../callout.tsx";
import type { Query } from "../use-answer.ts";
import { ModelStage } from "./model-stage.tsx";
import { ScriptControls } from "./script-controls.tsx";
import { ScriptPlayer } from "./script-player.ts";

interface Props extends Omit<ComponentProps<typeof ModelStage>, "player"> {
  unit: Query<UnitScript>;
}

/** A model that its unit's script moves, if it has one. */
export function ScriptedModel({ unit: { data, error }, ...stage }: Props): ReactElement {
  const [player] = useState(() => new ScriptPlayer());
  const { pieces } = stage.model;
  const { script, traits, sounds = [] } = data ?? {};
  // Every change to the workspace gives new objects, and only a change to these should start the script again.
  const contents = JSON.stringify([
    script && { ...script.cob, code: script.cob.code.join() },
    traits,
    pieces.map(({ name, parent, offset }) => [name, parent, offset]),
  ]);
  const load = useEffectEvent(() =>
    player.load(script && (() => new UnitSimulation(script.cob, pieces, traits))),
  );
  useEffect(() => load(), [contents]);
  return (
    <>
      <ModelStage {...stage} player={player} />
      {error && <Callout tone="warning">Its script cannot be run. {error.message}</Callout>}
      <ScriptControls player={player} sounds={sounds} />
    </>
  );
}
