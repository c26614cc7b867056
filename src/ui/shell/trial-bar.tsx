import { FlaskConical } from "lucide-react";
import { useState, type ReactElement } from "react";
import { countOf, listOf } from "../../wording/format.ts";
import { HandoverTables } from "../archives/handover-tables.tsx";
import { useOverview } from "../bridge/overview.ts";
import { useQuery } from "../bridge/use-query.ts";
import { changeSettings, resetTrials } from "../state/choices.ts";
import { useStore } from "../state/store.ts";

/** Says, in every view, when what is shown is not the folder as it is. */
export function TrialBar(): ReactElement | null {
  const { profile, detectedProfile, mounted, skipped } = useOverview();
  const { off, names } = useStore((state) => state.trials);
  const hasDraft = useStore((state) => Boolean(state.draft?.files.length));
  const [isShown, setShown] = useState(false);
  const renamed = Object.keys(names).length;
  const isTrying = off.length + renamed > 0;
  const { data } = useQuery("handovers", isTrying ? {} : undefined);

  // A chosen profile outlives the folder that it was chosen for.
  if (!isTrying && profile.game !== detectedProfile.game && skipped.length > mounted.length) {
    return (
      <section className="trial-bar" aria-label="Profile">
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
  if (!isTrying) return null;

  const tried = [
    off.length > 0 && `${countOf(off.length, "source")} off`,
    renamed > 0 && `${renamed} renamed`,
    hasDraft && "the draft",
  ];
  return (
    <section className="trial-bar" aria-label="Trial">
      <div className="row">
        <FlaskConical />
        <span className="grow" role="status">
          <strong>Trying {listOf(tried.filter((each) => each !== false))}.</strong>{" "}
          {data &&
            `${countOf(data.paths.total, "path")} and ${countOf(data.definitions.total, "definition")} change hands. `}
          Nothing on disk is touched.
        </span>
        <button className="button small" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
          {isShown ? "Hide changes" : "Show changes"}
        </button>
        <button className="button small" onClick={resetTrials}>
          Reset
        </button>
      </div>
      {isShown && data && <HandoverTables handovers={data} />}
    </section>
  );
}
