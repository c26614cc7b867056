import { Download, GitCompareArrows } from "lucide-react";
import type { ReactElement } from "react";
import { useState } from "react";
import type { Labels } from "../../../compare/sides.ts";
import type {
  CompareRequest,
  DefinitionDiffView,
  FileDiffView,
  Taking,
} from "../../../engine/compare/compare.ts";
import type { CopyView } from "../../../engine/views.ts";
import type { DefinitionKind } from "../../../game/definition-files.ts";
import { formatNumber } from "../../../wording/format.ts";
import { call } from "../../bridge/client.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Callout, Lines } from "../../controls/callout.tsx";
import { STEP } from "../../controls/capped.tsx";
import { Link } from "../../controls/link.tsx";
import { Empty, Pending } from "../../controls/placeholders.tsx";
import { Split } from "../../controls/split.tsx";
import { takeIntoDraft } from "../../model/draft-actions.ts";
import { keyOfRef } from "../../model/shown-copy.ts";
import { Preview } from "../../controls/viewers/preview.tsx";
import { runJob } from "../../model/jobs.ts";
import { downloadSaved } from "../../model/saving.ts";
import { useCompareState } from "../../model/compare-state.ts";
import { CopyComparison } from "../../controls/viewers/copy-comparison.tsx";
import { DiffGroup } from "./diff-group.tsx";
import { LobbyVerdict } from "./lobby-verdict.tsx";

/** What is on the right: a definition by kind and name, or a file by its path. */
type Shown = { kind: DefinitionKind; name: string } | { path: string };

const NO_TICKS: Pick<Taking, "units" | "paths"> = { units: [], paths: [] };
const TONES = { added: "good", removed: "error", changed: "" };

export function Differences({
  request,
  canPatch,
}: {
  request: CompareRequest;
  canPatch: boolean;
}): ReactElement {
  const [query, setQuery] = useState("");
  const [count, setCount] = useState(STEP);
  const [shown, setShown] = useState<Shown>();
  const [ticked, setTicked] = useState(NO_TICKS);
  const { latest: diff, ...pending } = useQuery("compare", { ...request, query, count });
  if (!diff) return <Pending {...pending} />;

  const { labels, hasFingerprint } = diff;
  const more = (): void => setCount(count * 2);
  const tickCount = ticked.units.length + ticked.paths.length;
  const tick = (list: "units" | "paths", name: string): ReactElement => (
    <input
      type="checkbox"
      aria-label={`Choose ${name}`}
      checked={ticked[list].includes(name)}
      onChange={({ target }) =>
        setTicked({
          ...ticked,
          [list]: target.checked ? [...ticked[list], name] : ticked[list].filter((each) => each !== name),
        })
      }
    />
  );
  const definition = diff.definitions.items.find(
    ({ kind, name }) => shown && "kind" in shown && kind === shown.kind && name === shown.name,
  );
  const file = [...diff.files.items, ...diff.layoutOnly.items].find(
    ({ path }) => shown && "path" in shown && path === shown.path,
  );
  const fileLine = (each: FileDiffView): ReactElement => (
    <li key={each.path} aria-current={each === file}>
      {!hasFingerprint && tick("paths", each.path)}
      <Link className="plain grow" onClick={() => setShown({ path: each.path })}>
        {each.path}
      </Link>
      {each.remark !== "layout" && (
        <span className={`tag ${each.remark ? "error" : TONES[each.change]}`}>
          {each.remark ?? each.change}
        </span>
      )}
    </li>
  );
  const lobby = <LobbyVerdict diff={diff} isFiltered={query !== ""} onMore={more} />;
  const saveChangelog = (): void =>
    void runJob("Writing the changelog", async (options) =>
      downloadSaved(await call("saveChangelog", request, options)),
    );

  return (
    <Split id="compare" shares={[44, 56]}>
      <section className="pane" aria-label="Differences">
        <div className="toolbar">
          <input
            type="search"
            className="field differences-search"
            aria-label="Search the differences"
            placeholder="Search"
            value={query}
            onChange={({ target }) => setQuery(target.value)}
          />
          {canPatch && (
            <label
              className="choice"
              title="The second side holds only what it adds and replaces, so nothing else counts as removed"
            >
              <input
                type="checkbox"
                checked={request.isPatch}
                onChange={({ target }) => useCompareState.setState({ isPatch: target.checked })}
              />
              Second is a patch
            </label>
          )}
          <button className="button" onClick={saveChangelog}>
            <Download /> Save changelog
          </button>
        </div>
        <div className="scroll differences" tabIndex={0}>
          {!diff.differs && (
            <Callout tone="good">
              No file differs between {labels.before} and {labels.after}.
            </Callout>
          )}
          {hasFingerprint && lobby}
          <DiffGroup title="Units, weapons and features" list={diff.definitions} onMore={more}>
            {(each) => (
              <li key={`${each.kind}:${each.name}`} aria-current={each === definition}>
                {!hasFingerprint &&
                  (each.kind === "unit" ? tick("units", each.name) : <span className="no-tick" />)}
                <Link className="plain grow" onClick={() => setShown({ kind: each.kind, name: each.name })}>
                  <strong>{each.title}</strong>: {each.summary}
                </Link>
                <span className="tag">{each.kind}</span>
              </li>
            )}
          </DiffGroup>
          <DiffGroup title="Files" list={diff.files} onMore={more}>
            {fileLine}
          </DiffGroup>
          <DiffGroup title="Only layout or comments" list={diff.layoutOnly} onMore={more}>
            {fileLine}
          </DiffGroup>
          {!hasFingerprint && diff.differs && lobby}
          {diff.notices.length > 0 && (
            <Callout tone="info">
              <Lines lines={diff.notices} />
            </Callout>
          )}
        </div>
        {tickCount > 0 && (
          <div className="toolbar taking">
            <span>Put {formatNumber(tickCount)} chosen in the draft, from</span>
            {(["before", "after"] as const).map((from) => (
              <button
                key={from}
                className="button"
                onClick={() => {
                  void takeIntoDraft({ ...request, ...ticked, from });
                  setTicked(NO_TICKS);
                }}
              >
                {labels[from]}
              </button>
            ))}
            <button className="button quiet" onClick={() => setTicked(NO_TICKS)}>
              Untick all
            </button>
          </div>
        )}
      </section>
      <DiffPane shown={definition ?? file} labels={labels} />
    </Split>
  );
}

function DiffPane({
  shown,
  labels,
}: {
  shown?: DefinitionDiffView | FileDiffView;
  labels: Labels;
}): ReactElement {
  const copy = shown?.after ?? shown?.before;
  if (!shown)
    return (
      <Empty icon={GitCompareArrows} title="Choose a difference">
        <p>
          Tick units or files to take them into the draft from either side. A unit comes with what it needs.
        </p>
      </Empty>
    );
  const { before, after } = shown;
  const placeOf = (own?: CopyView): string => (own ? `${own.path} of ${own.sourceName}` : "no file");
  return (
    <section className="pane" aria-label="Comparison">
      <div className="toolbar file-head">
        <h2 className="clip">{"title" in shown ? shown.title : shown.path}</h2>
        <span className={`tag ${TONES[shown.change]}`}>{shown.change}</span>
      </div>
      <div className="toolbar muted">
        <span className="grow clip">
          {labels.before}: {placeOf(before)}
        </span>
        <span className="grow clip">
          {labels.after}: {placeOf(after)}
        </span>
      </div>
      {before && after ? (
        <CopyComparison
          key={keyOfRef(before.ref) + keyOfRef(after.ref)}
          copies={[before, after]}
          definitions={"title" in shown ? [shown] : undefined}
        />
      ) : copy ? (
        <Preview key={keyOfRef(copy.ref)} copy={copy} />
      ) : (
        <Empty icon={GitCompareArrows} title="A fingerprint has no files to show" />
      )}
    </section>
  );
}
