import { Columns2 } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { foldCase } from "../../../bytes/letter-case.ts";
import type { CopyHealth, PathDetails } from "../../../engine/files/path-details.ts";
import type { CopyView } from "../../../engine/views.ts";
import { formatSize } from "../../../wording/format.ts";
import { Button } from "../../controls/buttons.tsx";
import { Callouts } from "../../controls/callout.tsx";
import { useCapped } from "../../controls/lists.tsx";
import { useAnswer } from "../../controls/use-answer.ts";
import { model, useOverview, useQuery } from "../../controls/use-model.ts";
import { compareHiddenCopies } from "../../model/background.ts";
import { keyOfRef } from "../../model/selection.ts";

/** Where two copies could not be compared, the one at fault says so itself. */
const COMPARISON_TAGS = { identical: ", identical", different: ", differs", unreadable: "" };

interface Props {
  details: PathDetails;
  shown: CopyView;
  isStale: boolean;
}

/** Every copy of the selected path, and why the first one wins. */
export function CopyChain({ details, shown, isStale }: Props): ReactElement {
  const { rule, remarks, copies } = details;
  const [mounted, moreMounted] = useCapped(copies);
  const [unmounted, moreUnmounted] = useCapped(details.unmounted);
  const uncompared = copies.some((copy, index) => index > 0 && !copy.comparison)
    ? foldCase(shown.path)
    : undefined;
  const listed: CopyView[] = [...mounted, ...unmounted];
  const { data: health } = useQuery("verifyCopies", { refs: listed.map(({ ref }) => ref) }, uncompared);
  const rowOf = (copy: CopyView): Omit<RowProps, "children"> => ({
    copy,
    shown,
    winner: copies.at(0),
    health: health?.at(listed.indexOf(copy)),
  });

  // This path need not wait for its turn in the background.
  useAnswer(uncompared, ({ signal }) => compareHiddenCopies(model, signal, uncompared));

  return (
    <div className="layering-part stack" inert={isStale}>
      <p>{rule ?? "No mounted source has this path, so the game would not find it."}</p>
      <Callouts texts={remarks} />
      {copies.length > 0 && (
        <ol className="chain box divided" aria-label="Sources of this path">
          {mounted.map((copy, index) => (
            <CopyRow key={keyOfRef(copy.ref)} rank={index + 1} {...rowOf(copy)}>
              {index === 0 ? (
                <span className={`tag ${health?.[0].damage ? "error" : "good"}`}>wins</span>
              ) : (
                <span className={`tag ${copy.comparison === "different" ? "warning" : ""}`}>
                  hidden{copy.comparison && COMPARISON_TAGS[copy.comparison]}
                </span>
              )}
            </CopyRow>
          ))}
        </ol>
      )}
      {moreMounted}
      {unmounted.length > 0 && (
        <>
          <h3 className="heading">Copies that are not mounted</h3>
          <ul className="chain box divided">
            {unmounted.map((copy) => (
              <CopyRow key={keyOfRef(copy.ref)} {...rowOf(copy)}>
                <span className="tag">{copy.why}</span>
              </CopyRow>
            ))}
          </ul>
          {moreUnmounted}
        </>
      )}
    </div>
  );
}

interface RowProps {
  copy: CopyView;
  rank?: number;
  shown: CopyView;
  winner?: CopyView;
  health?: CopyHealth;
  children: ReactNode;
}

function CopyRow({ copy, rank, shown, winner, health, children }: RowProps): ReactElement {
  const hasDates = useOverview().profile.game === "kingdoms";
  return (
    <li className="line" aria-current={copy === shown}>
      <button
        role="link"
        className="chain-copy"
        title="Preview this copy"
        onClick={() => model.go({ focus: { kind: "copy", ref: copy.ref } })}
      >
        <span className="rank caption number">{rank}</span>
        <strong className="clip">{copy.sourceName}</strong>
        <span className="chain-facts caption">
          {children} {health?.damage && <span className="tag error">damaged</span>} {formatSize(copy.size)}
          {hasDates &&
            copy.date !== undefined &&
            ` · ${new Date(copy.date * 1000).toISOString().slice(0, 10)}`}
        </span>
        {(health?.damage ?? health?.checksumWarning) && (
          <span className="chain-facts caption why">
            {health.damage ?? `${health.checksumWarning ?? ""}, so it may be damaged`}.
          </span>
        )}
      </button>
      {winner && copy !== winner && (
        <Button
          small
          quiet
          icon={Columns2}
          iconOnly="if-narrow"
          label="Compare"
          title="Compare with the winner"
          onClick={() => model.go({ focus: { kind: "compare", copies: [copy, winner] } })}
        />
      )}
    </li>
  );
}
