import type { ReactElement } from "react";
import { formatNumber, formatSize } from "../../../wording/format.ts";
import { Link } from "../../controls/buttons.tsx";
import { Facts } from "../../controls/lists.tsx";
import { model, useOverview } from "../../controls/use-model.ts";
import { changeFilter } from "../../model/navigation.ts";
import "./folder-summary.css";

const KEYS = [
  ["/", "Search"],
  ["↑ ↓", "Move and preview"],
  ["← →", "Close and open folders"],
  ["Shift ↑ ↓", "Select a range"],
  ["Ctrl ↑ ↓ Space", "Pick single rows"],
  ["Esc", "Select nothing"],
];

/** What the middle pane shows until something is selected. */
export function FolderSummary(): ReactElement {
  const { profile, files, bytes, lacksSizes, conflicts, mounted, skipped } = useOverview();
  const showArchives = (): void => model.go({ view: "archives" });
  const figures = [
    {
      value: files,
      label: lacksSizes ? "files" : `files, ${formatSize(bytes)}`,
      act: () => changeFilter(model, { show: "all" }),
    },
    { value: conflicts, label: "with hidden copies", act: () => changeFilter(model, { show: "conflicts" }) },
    {
      value: mounted.filter(({ kind }) => kind !== "loose").length,
      label: "archives mounted",
      act: showArchives,
    },
    { value: skipped.length, label: "not mounted", act: showArchives, isTrouble: skipped.length > 0 },
  ];
  return (
    <section className="summary centered" aria-label="Summary">
      <h2 className="title">
        {mounted.length === 0 && files > 0
          ? `${profile.name} would not mount this, but you can browse it`
          : `What ${profile.name} would see`}
      </h2>
      <div className="figures">
        {figures.map(({ value, label, act, isTrouble }, index) => (
          <button key={index} className={`box muted ${isTrouble ? "trouble" : ""}`} onClick={act}>
            <strong>{formatNumber(value)}</strong> {label}
          </button>
        ))}
      </div>
      <p className="muted">
        Select a file to preview it and see why it wins, or{" "}
        <Link onClick={() => model.go({ view: "check" })}>look for what is broken</Link>.
      </p>
      <Facts
        className="form keys caption"
        facts={KEYS.map(([keys, effect]) => [<kbd className="box">{keys}</kbd>, effect])}
      />
    </section>
  );
}
