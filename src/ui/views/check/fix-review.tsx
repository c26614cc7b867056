import { ArrowLeft, Wrench } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { FixRequest, FixView } from "../../../engine/check/check.ts";
import { countOf } from "../../../wording/format.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Callout, Lines } from "../../controls/callout.tsx";
import { useCapped } from "../../controls/capped.tsx";
import { FileIcon } from "../../controls/file-icon.tsx";
import { Empty, Pending } from "../../controls/placeholders.tsx";
import { Split } from "../../controls/split.tsx";
import { writeToDraft } from "../../model/draft-actions.ts";
import { planInstall } from "../../model/planning.ts";
import { notify } from "../../model/notices.ts";
import { useStore } from "../../model/store.ts";
import { TextDiff } from "../../controls/text/text-diff.tsx";
import { useCheck } from "../../model/check-state.ts";
import { ChoiceList } from "./choice-list.tsx";
import { MergeChoices } from "./merge-choices.tsx";
import { OptionalFixes } from "./optional-fixes.tsx";

type FixedFile = FixView["files"][number];

const MAX_CHANGES_SHOWN = 8;

const leave = (): void => useCheck.setState({ isReviewing: false });

export default function FixReview(): ReactElement {
  const [choices, setChoices] = useState<Record<string, string>>({});
  const request = { choices, chosen: useCheck((state) => state.chosenFixes) };
  const { data, latest, isLoading, ...query } = useQuery("previewFix", request);
  const fix = isLoading ? undefined : data;
  return (
    <section className="pane" aria-label="The fix">
      <div className="toolbar">
        <button className="button quiet" autoFocus onClick={leave}>
          <ArrowLeft /> Findings
        </button>
        <h2>The fix</h2>
        {fix && fix.files.length > 0 && (
          <span className="muted">
            {fix.name} · {countOf(fix.files.length, "file")}
          </span>
        )}
        <span className="grow" />
        <button
          className="button primary"
          disabled={!fix?.files.length}
          onClick={() => fix && void accept(fix, request)}
        >
          <Wrench /> Put it in the draft
        </button>
      </div>
      {latest && <MergeChoices conflicts={latest.conflicts} choices={choices} onChange={setChoices} />}
      {latest && <OptionalFixes fixes={latest.optional} />}
      {!fix && <Pending {...query} />}
      {fix?.files.length === 0 && (
        <Empty
          icon={Wrench}
          title={
            fix.optional.some(({ isChosen }) => !isChosen) ? "No fix is chosen" : "No archive can fix this"
          }
        >
          <Lines lines={fix.left} />
        </Empty>
      )}
      {fix && fix.files.length > 0 && <Review fix={fix} request={request} />}
    </section>
  );
}

async function accept({ name, toMove, cautions }: FixView, request: FixRequest): Promise<void> {
  if (!(await writeToDraft("applyFix", request))) return;
  const moving = toMove.length > 0 ? `, and move ${countOf(toMove.length, "loose file")} out` : "";
  notify({
    tone: "info",
    topic: "draft",
    text: `The fix is in the draft. Install it, or save it into the game folder as ${name}${moving}. ${cautions.join(" ")}`,
    actions: [{ label: "Install…", run: () => planInstall({ from: "draft" }) }],
  });
  leave();
}

function Review({ fix, request }: { fix: FixView; request: FixRequest }): ReactElement {
  const [chosen, setChosen] = useState(() => fix.files.find((file) => file.isCorrected) ?? fix.files[0]);
  const [files, more] = useCapped(fix.files);
  const { data: texts, ...query } = useQuery("fixedText", { ...request, path: chosen.original.path });
  return (
    <Split id="fix" shares={[34, 66]}>
      <div className="pane">
        <div className="scroll">
          <FixSummary fix={fix} />
          <ChoiceList
            label="Files of the fix"
            items={files}
            chosenIndex={files.indexOf(chosen)}
            onChoose={setChosen}
          >
            {(file) => (
              <>
                <FileIcon path={file.original.path} />
                <Changes file={file} />
              </>
            )}
          </ChoiceList>
          {more}
        </div>
      </div>
      <div className="pane fix-diff">
        <div className="toolbar">
          <h3 className="clip">
            {chosen.original.path} <span className="tag">{chosen.original.sourceName}</span>
          </h3>
          <h3 className="clip">
            {chosen.isCorrected ? "Corrected" : "The same bytes"}{" "}
            <span className="tag accent">{fix.name}</span>
          </h3>
        </div>
        {texts ? <TextDiff path={chosen.original.path} {...texts} /> : <Pending {...query} />}
      </div>
    </Split>
  );
}

function Changes({ file: { original, changes } }: { file: FixedFile }): ReactElement {
  const rest = changes.length - MAX_CHANGES_SHOWN;
  return (
    <span className="grow">
      <strong>{original.path}</strong>
      {changes.slice(0, MAX_CHANGES_SHOWN).map((change, index) => (
        <span key={index} className="muted change">
          {change}
        </span>
      ))}
      {rest > 0 && <span className="muted change">And {countOf(rest, "more change")}.</span>}
    </span>
  );
}

/** What a second check found, with the fix mounted. */
function FixSummary({ fix }: { fix: FixView }): ReactElement {
  const { name, resolved, remaining, toMove, left, appeared, changedWinners, cautions } = fix;
  const draft = useStore((state) => state.draft);
  const warnings = [
    ["Move out of the game folder, since no archive can win over a loose file:", toMove],
    ["It changes other winners:", changedWinners],
    ["It brings new findings:", appeared],
    ["Not fixed:", left],
  ] as const;
  return (
    <div className="padded stack fix-outlook">
      <Callout tone="good">
        Checked again with the fix mounted{toMove.length > 0 && " and the loose files moved"}:{" "}
        {countOf(resolved, "finding")} gone, {countOf(remaining.error, "error")} and{" "}
        {countOf(remaining.warning, "warning")} left.
        {changedWinners.length === 0 && " No other winner changes."}
      </Callout>
      {warnings
        .filter(([, lines]) => lines.length > 0)
        .map(([lead, lines]) => (
          <Callout key={lead} tone="warning">
            {lead}
            <Lines lines={lines} />
          </Callout>
        ))}
      {draft && draft.files.length > 0 && (
        <Callout tone="info">
          It joins the {countOf(draft.files.length, "file")} in your draft
          {draft.name !== name && `, which is renamed from ${draft.name} so that it wins its paths`}.
        </Callout>
      )}
      <Callout tone="info">{cautions.join(" ")}</Callout>
    </div>
  );
}
