import { FileArchive, FolderOpen, Hammer, Layers, PencilRuler, Stethoscope } from "lucide-react";
import type { ReactElement } from "react";
import { standingDrafts } from "../../../draft/draft-list.ts";
import { countOf } from "../../../wording/format.ts";
import { Button, Link, PickButton } from "../../controls/buttons.tsx";
import { JobList } from "../../controls/job-list.tsx";
import { model, useModel } from "../../controls/use-model.ts";
import { openExample, openFiles } from "../../model/opening.ts";
import { draftOf, draftTitleOf } from "../../model/state.ts";
import { RecentFolders, RememberButton } from "./recent-folders.tsx";
import "./start-page.css";

const FEATURES = [
  {
    Icon: Layers,
    title: "See what wins",
    text: "See which archive the game takes each file from, and why.",
  },
  {
    Icon: Stethoscope,
    title: "Find what is broken",
    text: "Skipped archives, weapon ID clashes and missing units, and how to fix them.",
  },
  {
    Icon: Hammer,
    title: "Build a mod",
    text: "Edit in the page, see what it would override, and export a checked .ufo.",
  },
];

export function StartPage(): ReactElement {
  const isBusy = useModel(({ jobs }) => jobs.some(({ title }) => title));
  const draft = useModel(draftOf);
  const title = useModel(draftTitleOf);
  const others = useModel(({ drafts }) => standingDrafts(drafts).length - 1);

  return (
    <main className="start centered">
      <header>
        <img src="icon.svg" alt="" width={56} height={56} />
        <h1>HPI Explorer</h1>
        <p>Browse, check and repack the archives of Total Annihilation and TA: Kingdoms.</p>
      </header>
      <div className="start-drop centered">
        {isBusy ? (
          <JobList />
        ) : (
          <>
            <h2>Drop your game folder anywhere</h2>
            <p>
              Or any .hpi, .ufo, .ccx, .gp3, .zip, .7z or .rar. <strong>Nothing leaves your machine.</strong>
            </p>
            <div className="row">
              <PickButton
                primary
                large
                icon={FolderOpen}
                label="Choose a folder"
                picks="folder"
                onPick={(files) => openFiles(model, files, "replace")}
              />
              <PickButton
                large
                icon={FileArchive}
                label="Choose archives"
                picks="files"
                onPick={(files) => openFiles(model, files, "replace")}
              />
            </div>
            <p>
              No game at hand?{" "}
              <button className="link" onClick={() => openExample(model)}>
                Try the example
              </button>
              {window.showDirectoryPicker && " · To install mods, "}
              <RememberButton className="link">remember a folder…</RememberButton>
            </p>
          </>
        )}
      </div>
      <RecentFolders className="box" />
      {draft && (
        <p className="start-draft line box">
          <PencilRuler />
          <span className="grow">
            Your draft <strong>{title}</strong> is kept, with {countOf(draft.files.length, "file")}.
            {others > 0 && ` You have ${countOf(others, "other draft")}.`}
          </span>
          <Link onClick={() => model.go({ view: "draft" })}>Open the draft</Link>
          <Button
            label="Export"
            onClick={() =>
              model.setFolder({ place: { ...model.place, view: "draft" }, dialog: { kind: "export" } })
            }
          />
        </p>
      )}
      <ul className="start-features">
        {FEATURES.map(({ Icon, title, text }) => (
          <li key={title}>
            <h3 className="line">
              <Icon /> {title}
            </h3>
            <p>{text}</p>
          </li>
        ))}
      </ul>
      <footer className="caption">
        Not affiliated with the owners of either game. None of their content is included.
      </footer>
    </main>
  );
}
