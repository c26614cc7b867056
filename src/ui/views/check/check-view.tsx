import { CircleCheck, FileDown, SearchX, ShieldCheck, Wrench } from "lucide-react";
import { lazy, useDeferredValue, type ReactElement } from "react";
import type { Grouping, CheckView as Report } from "../../../engine/check/check.ts";
import { DRAFT_ID } from "../../../layering/source.ts";
import { countOf } from "../../../wording/format.ts";
import { useHasFoundDamage } from "../../model/verification.ts";
import { call } from "../../bridge/client.ts";
import { useOverview } from "../../model/overview.ts";
import { planInstall } from "../../model/planning.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Callout } from "../../controls/callout.tsx";
import { Empty, Pending, ProgressBar } from "../../controls/placeholders.tsx";
import { Split } from "../../controls/split.tsx";
import { titleOfShownDraft, useDraftStorage } from "../../model/draft-storage.ts";
import { runJob } from "../../model/jobs.ts";
import { downloadSaved } from "../../model/saving.ts";
import { getState, setState, useStore } from "../../model/store.ts";
import { reviewFix, useCheck } from "../../model/check-state.ts";
import "./check.css";
import { FindingList } from "./finding-list.tsx";
import { FindingPane } from "./finding-pane.tsx";
import { CountTags } from "./severity.tsx";

const FixReview = lazy(() => import("./fix-review.tsx"));

export default function CheckView(): ReactElement {
  const isReviewing = useDeferredValue(useCheck((state) => state.isReviewing));
  return isReviewing ? <FixReview /> : <Findings />;
}

function Findings(): ReactElement {
  const { profile } = useOverview();
  const { grouping, chosenId, filter, verify: isAsked } = useCheck();
  const verify = useHasFoundDamage() || isAsked;
  const { latest: report, isLoading, ...query } = useQuery("check", { grouping, verify, query: filter });
  if (!report || query.error) return <Pending {...query} />;

  const { counts, groups, isVerified, limits } = report;
  const isPresent = groups.some(({ findings }) => findings.some(({ id }) => id === chosenId));
  const isHealthy = counts.error + counts.warning === 0;
  const shownId = isPresent ? chosenId : isHealthy ? undefined : groups.at(0)?.findings[0].id;
  const allClear = <AllClear report={report} />;
  return (
    <div className="pane">
      <div className="toolbar">
        <div className="row grow" role="status">
          <h2>Under {profile.name}</h2>
          {isHealthy && <span className="tag good">no errors or warnings</span>}
          <CountTags counts={counts} />
          {isLoading && (
            <span className="late">
              <ProgressBar label="Checking" progress={query.progress} />
            </span>
          )}
        </div>
        {(filter !== "" || groups.length > 0) && (
          <input
            type="search"
            className="field check-filter"
            aria-label="Filter the findings"
            placeholder="Unit, file or word"
            value={filter}
            onChange={({ target }) => useCheck.setState({ filter: target.value })}
          />
        )}
        {(["archive", "rule"] as const).map((each) => (
          <button
            key={each}
            className="button"
            aria-pressed={grouping === each}
            disabled={groups.length === 0}
            onClick={() => useCheck.setState({ grouping: each })}
          >
            By {each}
          </button>
        ))}
        <button
          className="button quiet"
          title="Unpack every file that the game can read, to find damage"
          disabled={isVerified}
          onClick={() => verifyInFull(grouping)}
        >
          <ShieldCheck /> {isVerified ? "Verified" : "Full verify"}
        </button>
        <button className="button quiet" onClick={() => saveMarkdown(grouping, verify)}>
          <FileDown /> Save as Markdown
        </button>
      </div>
      {limits.length > 0 && <Callout tone="info">{limits.join(" ")}</Callout>}
      {report.fixable + report.optional > 0 && <FixOffer {...report} />}
      <DraftReminder />
      {groups.length === 0 ? (
        counts.error + counts.warning + counts.note > 0 ? (
          <Empty icon={SearchX} title="No finding matches the filter" />
        ) : (
          allClear
        )
      ) : (
        <Split id="check" shares={[55, 45]}>
          <FindingList groups={groups} chosenId={shownId} />
          {shownId ? <FindingPane id={shownId} isOutdated={isLoading} /> : allClear}
        </Split>
      )}
    </div>
  );
}

function FixOffer({ fixable, optional }: Report): ReactElement {
  return (
    <div className="toolbar next-step">
      <p>
        {fixable > 0 &&
          `A fix archive can correct ${fixable > 1 ? "up to " : ""}${countOf(fixable, "finding")}. `}
        {optional > 0 &&
          `Fixing ${countOf(optional, "finding")} would change gameplay, so that is done only if you choose it.`}
      </p>
      <button className={`button ${fixable > 0 ? "primary" : ""}`} onClick={() => reviewFix()}>
        <Wrench /> Review the fix
      </button>
    </div>
  );
}

function DraftReminder(): ReactElement | null {
  const draft = useStore((state) => state.draft);
  const title = useDraftStorage(titleOfShownDraft);
  const { mounted, off } = useOverview();
  const isMounted = mounted.some(({ id }) => id === DRAFT_ID);
  const isInstalled = off.some(({ isReplaced }) => isReplaced);
  if (!draft?.files.length || !isMounted) return null;
  return (
    <div className="toolbar next-step">
      <p>
        Checked with the draft <strong>{title}</strong>
        {isInstalled
          ? ". The game has the installed file, without any change that you have made since."
          : ", which the game has only once you save it into its folder."}
      </p>
      <button className="button primary" onClick={exportDraft}>
        Save the draft…
      </button>
      <button className="button" onClick={() => planInstall({ from: "draft" })}>
        Install it…
      </button>
    </div>
  );
}

function AllClear({ report: { counts, isVerified, limits } }: { report: Report }): ReactElement {
  return (
    <div className="pane all-clear">
      <Empty
        icon={CircleCheck}
        title={
          counts.note > 0
            ? "Nothing worse than notes"
            : limits.length > 0
              ? "Nothing is wrong in what was checked"
              : "Nothing is wrong"
        }
      >
        <p>
          {counts.note > 0
            ? "Choose a note to read more."
            : "No rule found a fault in what the game would load."}{" "}
          {isVerified ? "Every file of it unpacks." : "Full verify also looks for damaged files."}
        </p>
      </Empty>
    </div>
  );
}

function exportDraft(): void {
  setState({ exporting: { scope: { kind: "sources", ids: [DRAFT_ID] } } });
}

/** As a job first, since it can take long enough to want Cancel. */
function verifyInFull(grouping: Grouping): void {
  const { drops } = getState();
  void runJob("Verifying", async (options) => {
    await call("check", { grouping, verify: true }, options);
    if (getState().drops === drops) useCheck.setState({ verify: true });
  });
}

function saveMarkdown(grouping: Grouping, verify: boolean): void {
  void runJob("Writing the report", async (options) =>
    downloadSaved(await call("saveCheck", { grouping, verify }, options)),
  );
}
