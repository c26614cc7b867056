import type { ReactElement } from "react";
import type { Mismatch } from "../../../compare/lobby-mismatches.ts";
import type { DiffView } from "../../../engine/compare/compare.ts";
import { countOf } from "../../../wording/format.ts";
import { Callout, Callouts } from "../../controls/callout.tsx";
import { DiffGroup } from "./diff-group.tsx";

function mismatchLine({ name, why }: Mismatch): ReactElement {
  return (
    <li key={name}>
      <span>
        <strong>{name}</strong>: {why}
      </span>
    </li>
  );
}

interface Props {
  diff: DiffView;
  isFiltered: boolean;
  onMore: () => void;
}

/** What would happen if two players met with these sides. */
export function LobbyVerdict({ diff, isFiltered, onMore }: Props): ReactElement {
  const { hasLobby, disabledUnits, mismatchedMaps, unnoticed, hasFingerprint, advice } = diff;
  const isClear = disabledUnits.total + mismatchedMaps.total === 0;
  const group = { startsClosed: !hasFingerprint, onMore };
  return (
    <section aria-label="Multiplayer">
      <DiffGroup title="Archives to remove or share" list={advice} onMore={onMore}>
        {(line) => (
          <li key={line}>
            <strong>{line}</strong>
          </li>
        )}
      </DiffGroup>
      <Callouts tone="info" texts={diff.caveats} />
      <Callout tone={!hasLobby || isFiltered ? "info" : isClear ? "good" : "warning"}>
        {hasLobby && !isFiltered && (
          <strong>
            {isClear
              ? "A multiplayer lobby would disable no unit, and every map would match."
              : `A multiplayer lobby would disable ${countOf(disabledUnits.total, "unit")}, and ${countOf(mismatchedMaps.total, "map")} would not match.`}{" "}
          </strong>
        )}
        {diff.lobbyBasis}
      </Callout>
      <DiffGroup title="Units that the lobby would disable" list={disabledUnits} {...group}>
        {mismatchLine}
      </DiffGroup>
      <DiffGroup title="Maps that would not match" list={mismatchedMaps} {...group}>
        {mismatchLine}
      </DiffGroup>
      <DiffGroup title="Differences that the lobby does not notice" list={unnoticed} {...group}>
        {(line) => <li key={line}>{line}</li>}
      </DiffGroup>
    </section>
  );
}
