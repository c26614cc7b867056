import { FlaskConical } from "lucide-react";
import { lazy, Suspense, useState, type ReactElement } from "react";
import { countOf, listOf } from "../../wording/format.ts";
import { useOverview } from "../bridge/overview.ts";
import { useQuery } from "../bridge/use-query.ts";
import { changeSettings, resetWhatIfs } from "../state/choices.ts";
import { useStore } from "../state/store.ts";

const WinnerChangeTables = lazy(async () => ({
  default: (await import("../archives/winner-change-tables.tsx")).WinnerChangeTables,
}));

/** Says, in every view, when what is shown is not the folder as it is. */
export function WhatIfBar(): ReactElement | null {
  const { profile, detectedProfile, mounted, skipped } = useOverview();
  const { off, names } = useStore((state) => state.whatIfs);
  const hasDraft = useStore((state) => Boolean(state.draft?.files.length));
  const [isShown, setShown] = useState(false);
  const renamed = Object.keys(names).length;
  const hasWhatIfs = off.length + renamed > 0;
  const { data } = useQuery("winnerChanges", hasWhatIfs ? {} : undefined);

  // A chosen profile outlives the folder that it was chosen for.
  if (!hasWhatIfs && profile.game !== detectedProfile.game && skipped.length > mounted.length) {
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
  if (!hasWhatIfs) return null;

  const tried = [
    off.length > 0 && `${countOf(off.length, "source")} off`,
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
      </div>
      <Suspense>{isShown && data && <WinnerChangeTables winnerChanges={data} />}</Suspense>
    </section>
  );
}
