import { FolderTree, Package, PencilRuler, ShieldCheck } from "lucide-react";
import type { ReactElement } from "react";
import { cleanTypedPath } from "../../../bytes/paths.ts";
import type { Rival, SourceVerification } from "../../../engine/archives/archives.ts";
import type { SourceView } from "../../../engine/files/overview.ts";
import type { Scope } from "../../../engine/files/scope.ts";
import { countOf } from "../../../wording/format.ts";
import { labelOf, namesakesOf, useOverview } from "../../model/overview.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Callout } from "../../controls/callout.tsx";
import { useCapped } from "../../controls/capped.tsx";
import { CopyLink, Link } from "../../controls/link.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { TextField } from "../../controls/text-field.tsx";
import { startDraftFrom } from "../../model/draft-switching.ts";
import { GroupTag } from "../../controls/group-tag.tsx";
import { WhySkipped } from "../files/mount-order.tsx";
import { markAsMod, tryName } from "../../model/choices.ts";
import { browseSource, inspectSource } from "../../model/navigation.ts";
import { notify } from "../../model/notices.ts";
import { getState, setState, useStore } from "../../model/store.ts";
import { SourceComparison } from "./source-comparison.tsx";
import { SourceFacts } from "./source-facts.tsx";
import { useVerification, verifySources } from "../../model/verification.ts";
import { OFF_FOLDER } from "../../../layering/own-folder.ts";
import { isSwitchedOn } from "../../../layering/what-ifs.ts";

export function SourcePane({ source }: { source: SourceView }): ReactElement {
  const { id, name, kind, canBrowse, refusal, layer } = source;
  const overview = useOverview();
  const { profile } = overview;
  const { data, ...query } = useQuery("sourceDetails", { id });
  const isSwitchedOff = useStore(({ whatIfs }) => !isSwitchedOn(whatIfs, source));
  const isMarked = useStore(({ settings }) => settings.mods?.includes(name) ?? false);
  const verification = useVerification(id);
  const scope: Scope = { kind: "sources", ids: [id] };
  const isArchive = kind === "archive" || kind === "nested";

  function rename(wanted: string): void {
    const holder = namesakesOf(source, overview, wanted).find(({ isStoredOff }) => !isStoredOff);
    if (!holder) return tryName(id, wanted);
    const { revision } = getState();
    const text = `The folder already has an archive named ${holder.name}.`;
    notify({ tone: "error", text, holds: (state) => state.revision === revision });
  }

  return (
    <section className="pane source-pane" aria-label="Archive details">
      <div className="toolbar file-head">
        <h2 className="clip grow">{labelOf(source)}</h2>
        <GroupTag source={source} />
      </div>
      <div className="scroll padded stack" tabIndex={0}>
        {canBrowse && (
          <div className="row">
            <button className="button" onClick={() => browseSource(id)}>
              <FolderTree /> Browse
            </button>
            {kind !== "draft" && (
              <button className="button" onClick={() => verifySources([source])}>
                <ShieldCheck /> Verify
              </button>
            )}
            <button
              className="button"
              title="Repack it, or convert it to the other version"
              onClick={() => setState({ exporting: { scope } })}
            >
              <Package /> Repack…
            </button>
            {isArchive && (
              <button
                className="button"
                title="Start a new draft mod from its files"
                onClick={() => void startDraftFrom(id)}
              >
                <PencilRuler /> Start a draft
              </button>
            )}
          </div>
        )}
        {refusal && (
          <Callout tone="warning">
            <strong>{profile.name} does not mount it here.</strong>
            <WhySkipped source={source} />
          </Callout>
        )}
        {!refusal && !layer && kind === "archive" && !isSwitchedOff && (
          <Callout tone="info">The draft has the same name, so it takes the place of this archive.</Callout>
        )}
        {source.isStoredOff && (
          <Callout tone="info">
            It lies in {OFF_FOLDER}
            {source.offNumber && `${source.offNumber}/`}, where the game does not look.
          </Callout>
        )}
        {layer?.isHidden && (
          <Callout tone="warning">Other sources hide every one of its files, so it has no effect.</Callout>
        )}
        {source.canBeMarked && (
          <label className="row">
            <input
              type="checkbox"
              checked={isMarked}
              onChange={({ target }) => markAsMod(name, target.checked)}
            />
            This is a mod, despite its name
          </label>
        )}
        {verification && canBrowse && <Verified result={verification} />}
        {data ? <SourceFacts details={data} /> : <Pending {...query} />}
        {data && <Rivals heading="It overrides" rivals={data.overrides} />}
        {data && <Rivals heading="It is overridden by" rivals={data.overriddenBy} />}
        {kind === "archive" && (
          <>
            <label className="heading" htmlFor="what-if-name">
              Try another name
            </label>
            <TextField id="what-if-name" value={name} onCommit={(typed) => rename(cleanTypedPath(typed))} />
          </>
        )}
        {canBrowse && <SourceComparison id={id} />}
      </div>
    </section>
  );
}

function Verified({
  result: { files, damaged, wrongChecksums, remarks },
}: {
  result: SourceVerification;
}): ReactElement {
  return (
    <Callout tone={damaged.total > 0 ? "error" : wrongChecksums > 0 ? "warning" : "good"}>
      <strong>
        {damaged.total > 0
          ? `Damage in ${damaged.total} of ${countOf(files, "file")}.`
          : wrongChecksums > 0
            ? `${countOf(files, "file")} verified, ${wrongChecksums} with a wrong Adler-32 checksum.`
            : `${countOf(files, "file")} verified, with no damage.`}
      </strong>
      <ul className="lines">
        {damaged.items.map(({ copy, reason }, index) => (
          <li key={index}>
            <CopyLink copy={copy} />: {reason}
          </li>
        ))}
        {remarks.map(({ remark, files }) => (
          <li key={remark}>
            {countOf(files, "file")}: {remark}
          </li>
        ))}
      </ul>
    </Callout>
  );
}

function Rivals({ heading, rivals }: { heading: string; rivals: Rival[] }): ReactElement | null {
  const [shown, more] = useCapped(rivals);
  if (rivals.length === 0) return null;
  return (
    <>
      <h3 className="heading">{heading}</h3>
      <ul>
        {shown.map(({ id, name, paths }) => (
          <li key={id} className="row">
            <Link className="grow clip" onClick={() => inspectSource(id)}>
              {name}
            </Link>
            <span className="number muted">{countOf(paths, "path")}</span>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
