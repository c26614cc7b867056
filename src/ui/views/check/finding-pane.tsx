import { Eye, EyeOff, Wrench } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { FindingView, PlaceView } from "../../../engine/check/check.ts";
import { Button, CopyLink, Link } from "../../controls/buttons.tsx";
import { List } from "../../controls/lists.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { model, useFolder, useOverview, useQuery } from "../../controls/use-model.ts";
import { setDismissed } from "../../model/checking.ts";
import { repairArchive } from "../../model/managing.ts";
import { inspectSource } from "../../model/navigation.ts";

/** While the check itself `isOutdated`, asking would run it a second time. */
export function FindingPane({ id, isOutdated }: { id: string; isOutdated: boolean }): ReactElement {
  const { dismissed } = useFolder("check");
  const { latest: finding, ...query } = useQuery(
    "findingDetails",
    isOutdated ? undefined : { id, dismissed },
  );
  return finding && !query.error ? (
    <Finding key={finding.id} finding={finding} isStale={finding.id !== id} />
  ) : (
    <Pending {...query} />
  );
}

function Finding({ finding, isStale }: { finding: FindingView; isStale: boolean }): ReactElement {
  const { title, severity, code, message, advice, isDismissed, optionalFix, sources, basis } = finding;

  return (
    <section className="pane finding" aria-label="Finding" inert={isStale}>
      <div className="toolbar">
        <h2 className="clip">{title}</h2>
        <span className={`tag ${severity}`}>{severity}</span>
        <span className="grow" />
        <code className="muted">{code}</code>
        <Button
          quiet
          icon={isDismissed ? Eye : EyeOff}
          label={isDismissed ? "Bring back" : "Dismiss"}
          title={
            isDismissed ? undefined : "Accept this finding in this folder. It comes back if it gets worse."
          }
          onClick={() => setDismissed(model, finding, !isDismissed)}
        />
      </div>
      <div className="scroll padded" tabIndex={0}>
        <p className="message">{message}</p>

        <h3 className="heading">What to do</h3>
        <p>{advice}</p>
        {optionalFix && (
          <>
            <p>This fix changes gameplay, so it is made only if you choose it.</p>
            <Button
              icon={Wrench}
              label="Choose this fix…"
              onClick={() => model.change("check", { chosenFixes: [optionalFix] })}
            />
          </>
        )}
        {code === "archive-skipped" && <RepairButton id={sources.items[0].id} />}

        <List heading="Caused by" className="row blamed" items={sources}>
          {({ id, name }) => (
            <li>
              <Link onClick={() => inspectSource(model, id)}>{name}</Link>
            </li>
          )}
        </List>
        <List heading="Where" items={finding.places}>
          {placeLine}
        </List>
        <List heading="Details" className="details" items={finding.details}>
          {(line) => <li>{line}</li>}
        </List>

        <h3 className="heading">How we know</h3>
        <p className="muted">{basis}</p>
      </div>
    </section>
  );
}

function RepairButton({ id }: { id: string }): ReactNode {
  const skipped = useOverview().skipped.find((each) => each.id === id);
  if (skipped?.refusal?.reason !== "no-trailer" || !skipped.canBrowse) return null;
  return <Button icon={Wrench} label="Repair" onClick={() => repairArchive(model, skipped)} />;
}

function placeLine({ copy, line, snippet }: PlaceView): ReactElement {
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
