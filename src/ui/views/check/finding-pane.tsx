import { Wrench } from "lucide-react";
import type { ReactElement } from "react";
import type { FindingView, PlaceView } from "../../../engine/check/check.ts";
import { profileNamed } from "../../../layering/profiles.ts";
import { countOf } from "../../../wording/format.ts";
import { useOverview } from "../../model/overview.ts";
import { useQuery } from "../../controls/use-query.ts";
import { useCapped } from "../../controls/capped.tsx";
import { CopyLink, Link } from "../../controls/link.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { changeSettings } from "../../model/choices.ts";
import { inspectSource } from "../../model/navigation.ts";
import { repairArchive } from "../../model/saving.ts";
import { reviewFix } from "../../model/check-state.ts";

/** While the check itself `isOutdated`, asking would run it a second time. */
export function FindingPane({ id, isOutdated }: { id: string; isOutdated: boolean }): ReactElement {
  const { latest: finding, ...query } = useQuery("findingDetails", isOutdated ? undefined : { id });
  return finding && !query.error ? (
    <Finding key={finding.id} finding={finding} isStale={finding.id !== id} />
  ) : (
    <Pending {...query} />
  );
}

function Finding({ finding, isStale }: { finding: FindingView; isStale: boolean }): ReactElement {
  const { title, severity, code, message, advice, betterProfile, optionalFix, sources, basis } = finding;
  const [places, morePlaces] = useCapped(finding.places.items);
  const [details, moreDetails] = useCapped(finding.details);
  const unlisted = finding.places.total - finding.places.items.length;
  const offered = betterProfile && profileNamed(betterProfile);
  return (
    <section className="pane finding" aria-label="Finding" inert={isStale}>
      <div className="toolbar">
        <h2 className="clip">{title}</h2>
        <span className={`tag ${severity}`}>{severity}</span>
        <span className="grow" />
        <code className="muted">{code}</code>
      </div>
      <div className="scroll padded" tabIndex={0}>
        <p className="message">{message}</p>

        <h3 className="heading">What to do</h3>
        <p>{advice}</p>
        {offered && (
          <button className="button" onClick={() => changeSettings({ profile: offered })}>
            I play with {offered.name}
          </button>
        )}
        {optionalFix && (
          <>
            <p>This fix changes gameplay, so it is made only if you choose it.</p>
            <button className="button" onClick={() => reviewFix(optionalFix)}>
              <Wrench /> Choose this fix…
            </button>
          </>
        )}
        {code === "archive-skipped" && <RepairButton id={sources.items[0].id} />}

        <h3 className="heading">Caused by</h3>
        <ul className="row blamed">
          {sources.items.map(({ id, name }) => (
            <li key={id}>
              <Link onClick={() => inspectSource(id)}>{name}</Link>
            </li>
          ))}
          {sources.total > sources.items.length && (
            <li>and {countOf(sources.total - sources.items.length, "other")}</li>
          )}
        </ul>

        {places.length > 0 && (
          <>
            <h3 className="heading">Where</h3>
            <ul>
              {places.map((place, index) => (
                <Place key={index} {...place} />
              ))}
            </ul>
            {morePlaces}
            {unlisted > 0 && places.length === finding.places.items.length && (
              <p className="muted">and {countOf(unlisted, "other")}</p>
            )}
          </>
        )}

        {details.length > 0 && (
          <>
            <h3 className="heading">In full</h3>
            <ul className="details">
              {details.map((line, index) => (
                <li key={index}>{line}</li>
              ))}
            </ul>
            {moreDetails}
          </>
        )}

        <h3 className="heading">How we know</h3>
        <p className="muted">{basis}</p>
      </div>
    </section>
  );
}

function RepairButton({ id }: { id: string }): ReactElement | null {
  const skipped = useOverview().skipped.find((each) => each.id === id);
  if (skipped?.refusal?.reason !== "no-trailer" || !skipped.canBrowse) return null;
  return (
    <button className="button" onClick={() => repairArchive(id, skipped.name)}>
      <Wrench /> Repair
    </button>
  );
}

function Place({ copy, line, snippet }: PlaceView): ReactElement {
  return (
    <li>
      <CopyLink copy={copy} line={line} /> <span className="tag">{copy.sourceName}</span>
      {snippet && (
        <pre className="passage">
          {snippet.lines.map((text, index) => (
            <span key={index} className={snippet.firstLine + index === line ? "meant" : undefined}>
              <span className="number muted">{snippet.firstLine + index}</span>
              {text}
            </span>
          ))}
        </pre>
      )}
    </li>
  );
}
