import { FlaskConical } from "lucide-react";
import { useState, type ReactElement } from "react";
import { countOf, listOf } from "../../wording/format.ts";
import { useOverview } from "../model/overview.ts";
import { useQuery } from "../controls/use-query.ts";
import { changeSettings, resetWhatIfs } from "../model/choices.ts";
import { useStore } from "../model/store.ts";
import { hasWhatIfs } from "../../layering/what-ifs.ts";
import { lazyPart } from "../controls/lazy-part.tsx";
import { planChange } from "../model/planning.ts";

const WinnerChangeTables = lazyPart(async () => ({
  default: (await import("../controls/winner-change-tables.tsx")).WinnerChangeTables,
}));

/** Says, in every view, when what is shown is not the folder as it is. */
export function WhatIfBar(): ReactElement | null {
  const { profile, detectedProfile, mounted, skipped } = useOverview();
  const whatIfs = useStore((state) => state.whatIfs);
  const { off, on = [], names } = whatIfs;
  const hasFolder = useStore(({ folder }) => folder !== undefined);
  const hasDraft = useStore((state) => Boolean(state.draft?.files.length));
  const [isShown, setShown] = useState(false);
  const renamed = Object.keys(names).length;
  const isWhatIf = hasWhatIfs(whatIfs);
  const { data } = useQuery("winnerChanges", isWhatIf ? {} : undefined);

  // A profile that was chosen for no folder holds in any.
  if (!isWhatIf && profile.game !== detectedProfile.game && skipped.length > mounted.length) {
    return (
      <section className="what-if-bar" aria-label="Profile">
        <div className="row">
          <span className="grow">
            The profile {profile.name} is chosen, but this folder looks like {detectedProfile.name}.
          </span>
          <button className="button small" onClick={() => changeSettings({ profile: undefined })}>
            Use {detectedProfile.name}
          </button>
        </div>
      </section>
    );
  }
  if (!isWhatIf) return null;

  const tried = [
    off.length > 0 && `${countOf(off.length, "source")} off`,
    on.length > 0 && `${countOf(on.length, "archive")} on`,
    renamed > 0 && `${renamed} renamed`,
    hasDraft && "the draft",
  ];
  return (
    <section className="what-if-bar" aria-label="What-if">
      <div className="row">
        <FlaskConical />
        <span className="grow" role="status">
          <strong>What-if: {listOf(tried.filter((each) => each !== false))}.</strong>{" "}
          {data &&
            `${countOf(data.paths.total, "file")} and ${countOf(data.definitions.total, "definition")} get a different winner. `}
          Nothing on disk is touched.
        </span>
        <button className="button small" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
          {isShown ? "Hide changes" : "Show changes"}
        </button>
        <button className="button small" onClick={resetWhatIfs}>
          Reset
        </button>
        {hasFolder && (
          <button className="button small" onClick={() => planChange({ kind: "applyWhatIfs" })}>
            Apply…
          </button>
        )}
      </div>
      {isShown && data && <WinnerChangeTables winnerChanges={data} />}
    </section>
  );
}
