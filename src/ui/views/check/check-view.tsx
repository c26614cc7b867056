import { CircleCheck, FileDown, SearchX, ShieldCheck, Wrench } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { CheckView as Report } from "../../../engine/check/check.ts";
import { DRAFT_ID } from "../../../layering/source.ts";
import { countOf, formatNumber } from "../../../wording/format.ts";
import { Button } from "../../controls/buttons.tsx";
import { SearchField } from "../../controls/fields.tsx";
import { Empty, Pending, ProgressBar } from "../../controls/placeholders.tsx";
import { Split } from "../../controls/split.tsx";
import {
  model,
  useFolder,
  useModel,
  useOverview,
  usePreferences,
  useQuery,
} from "../../controls/use-model.ts";
import { VerdictCallout } from "../../controls/verdict.tsx";
import { checksContents, verifyInFull } from "../../model/checking.ts";
import { planInstall, showDialog } from "../../model/navigation.ts";
import { download } from "../../model/saving.ts";
import { draftOf, draftTitleOf } from "../../model/state.ts";
import { FindingList } from "./finding-list.tsx";
import { FindingPane } from "./finding-pane.tsx";
import { FixReview } from "./fix-review.tsx";
import { CountTags } from "./severity.tsx";
import "./check.css";

export function CheckView(): ReactElement {
  const isReviewing = useFolder("check").chosenFixes !== undefined;
  return isReviewing ? <FixReview /> : <Findings />;
}

function Findings(): ReactElement {
  const { profile, profileBasis } = useOverview();
  const [{ grouping }, { chosenId, filter, dismissed }] = [usePreferences(), useFolder("check")];
  const verify = useModel(({ folder }) => checksContents(folder));
  const {
    latest: report,
    isLoading,
    ...query
  } = useQuery("check", { grouping, verify, dismissed, query: filter });
  if (!report || query.error) return <Pending {...query} />;

  const { verdict, counts, groups, isVerified, limits } = report;
  const isPresent = groups.some(({ findings }) => findings.some(({ id }) => id === chosenId));
  const isHealthy = counts.error + counts.warning === 0;
  const shownId = isPresent ? chosenId : isHealthy ? undefined : groups.at(0)?.findings[0].id;
  const allClear = <AllClear report={report} />;
  return (
    <div className="pane">
      <div className="toolbar">
        <div className="row grow" role="status">
          <h2 title={profileBasis}>Under {profile.name}</h2>
          {isHealthy && report.dismissed === 0 && <span className="tag good">no errors or warnings</span>}
          <CountTags counts={counts} />
          {report.dismissed > 0 && <span className="tag">{formatNumber(report.dismissed)} dismissed</span>}
          {isLoading && (
            <span className="late">
              <ProgressBar label="Checking" progress={query.progress} />
            </span>
          )}
        </div>
        {(filter !== "" || groups.length > 0) && (
          <SearchField
            className="check-filter"
            label="Filter the findings"
            placeholder="Unit, file or word"
            value={filter}
            onChange={(text) => model.change("check", { filter: text })}
          />
        )}
        {(["archive", "rule"] as const).map((each) => (
          <Button
            key={each}
            label={`By ${each}`}
            aria-pressed={grouping === each}
            disabled={groups.length === 0}
            onClick={() => model.prefer({ grouping: each })}
          />
        ))}
        <Button
          quiet
          icon={ShieldCheck}
          label={isVerified ? "Verified" : "Full verify"}
          title="Unpack every file that the game can read, to find damage"
          disabled={isVerified}
          onClick={() => verifyInFull(model)}
        />
        <Button
          quiet
          icon={FileDown}
          label="Save as Markdown"
          onClick={() => download(model, "Writing the report", "saveCheck", { grouping, verify, dismissed })}
        />
      </div>
      <VerdictCallout verdict={verdict} limits={limits} />
      {report.fixable + report.optional > 0 && <FixOffer {...report} />}
      <DraftReminder />
      {groups.length === 0 ? (
        counts.error + counts.warning + counts.note + report.dismissed > 0 ? (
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
          `Fixing ${countOf(optional, "finding")} would change gameplay, so you must choose those fixes yourself.`}
      </p>
      <button
        className={`button ${fixable > 0 ? "primary" : ""}`}
        onClick={() => model.change("check", { chosenFixes: [] })}
      >
        <Wrench /> Review the fix
      </button>
    </div>
  );
}

function DraftReminder(): ReactNode {
  const draft = useModel(draftOf);
  const title = useModel(draftTitleOf);
  const { mounted, off } = useOverview();
  const isMounted = mounted.some(({ id }) => id === DRAFT_ID);
  const isInstalled = off.some(({ isReplaced }) => isReplaced);
  if (!draft?.files.length || !isMounted) return null;
  return (
    <div className="toolbar next-step">
      <p>
        Checked with the draft <strong>{title}</strong>
        {isInstalled
          ? ". The installed file does not have the changes that you made after installing it."
          : ". The game does not have it until you save it into the game folder."}
      </p>
      <Button primary label="Save the draft…" onClick={exportDraft} />
      <Button label="Install it…" onClick={() => planInstall(model, { from: "draft" })} />
    </div>
  );
}

function AllClear({ report: { counts, dismissed, isVerified, limits } }: { report: Report }): ReactElement {
  return (
    <div className="pane all-clear">
      <Empty
        icon={CircleCheck}
        title={
          dismissed > 0
            ? "No errors or warnings, apart from what you dismissed"
            : counts.note > 0
              ? "No errors or warnings, only notes"
              : limits.length > 0
                ? "Nothing is wrong in what was checked"
                : "Nothing is wrong"
        }
      >
        <p>
          {counts.note + dismissed > 0
            ? "Choose a finding to read more."
            : "No rule found a fault in what the game would load."}{" "}
          {isVerified ? "No file is damaged." : "Full verify also looks for damaged files."}
        </p>
      </Empty>
    </div>
  );
}

function exportDraft(): void {
  showDialog(model, { kind: "export", scope: { kind: "sources", ids: [DRAFT_ID] } });
}
