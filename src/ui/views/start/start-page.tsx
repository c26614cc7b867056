import { FileArchive, FolderOpen, Hammer, Layers, PencilRuler, Stethoscope } from "lucide-react";
import type { ReactElement } from "react";
import { countOf } from "../../../wording/format.ts";
import { Link } from "../../controls/link.tsx";
import { JobList } from "../../controls/job-list.tsx";
import { setState, useStore } from "../../model/store.ts";
import { openExample, openFiles } from "../../model/opening.ts";
import { PickButton } from "../../controls/pick-button.tsx";
import "./start-page.css";
import { standingDrafts } from "../../../draft/draft-list.ts";
import { titleOfShownDraft, useDraftStorage } from "../../model/draft-storage.ts";
import { pickFolderToRemember, useServedFolder } from "../../model/live-folders.ts";
import { RecentFolders } from "./recent-folders.tsx";

const FEATURES = [
  {
    Icon: Layers,
    title: "See what wins",
    text: "Every archive merged as the game would, with the rule behind each override.",
  },
  {
    Icon: Stethoscope,
    title: "Find what is broken",
    text: "Skipped archives, weapon ID clashes and dropped units, and how to fix them.",
  },
  {
    Icon: Hammer,
    title: "Build a mod",
    text: "Edit in the page, see what it would override, and export a checked .ufo.",
  },
];

export function StartPage(): ReactElement {
  const isBusy = useStore((state) => state.jobs.length > 0);
  const draft = useStore((state) => state.draft);
  const title = useDraftStorage(titleOfShownDraft);
  const others = useDraftStorage(({ list }) => standingDrafts(list).length - 1);
  const isAwaited = useServedFolder((served) => served.isAwaited);
  if (isAwaited)
    return (
      <main className="start">
        <div className="start-drop">
          <JobList />
        </div>
      </main>
    );
  return (
    <main className="start">
      <header>
        <img src="icon.svg" alt="" width={56} height={56} />
        <h1>HPI Explorer</h1>
        <p>Browse, check and repack the archives of Total Annihilation and TA: Kingdoms.</p>
      </header>
      <div className="start-drop">
        {isBusy ? (
          <JobList />
        ) : (
          <>
            <h2>Drop your game folder anywhere</h2>
            <p>
              Or any .hpi, .ufo, .ccx, .gp3 or zipped mod. <strong>Nothing leaves your machine.</strong>
            </p>
            <div className="row">
              <PickButton
                className="button primary large"
                picks="folder"
                onPick={(files) => openFiles(files, "replace")}
              >
                <FolderOpen /> Choose a folder
              </PickButton>
              <PickButton
                className="button large"
                picks="files"
                onPick={(files) => openFiles(files, "replace")}
              >
                <FileArchive /> Choose archives
              </PickButton>
            </div>
            <p>
              No game at hand?{" "}
              <button className="link" onClick={openExample}>
                Try the example
              </button>
              {window.showDirectoryPicker && (
                <>
                  {" "}
                  · To install mods,{" "}
                  <button className="link" onClick={pickFolderToRemember}>
                    remember a folder…
                  </button>
                </>
              )}
            </p>
          </>
        )}
      </div>
      <RecentFolders />
      {draft && (
        <p className="start-draft">
          <PencilRuler />
          <span>
            Your draft <strong>{title}</strong> is kept, with {countOf(draft.files.length, "file")}
            {others > 0 && `, and so ${others === 1 ? "is" : "are"} ${countOf(others, "other")}`}.
          </span>
          <Link onClick={() => setState({ view: "draft" })}>Open the draft</Link>
          <button className="button" onClick={() => setState({ view: "draft", exporting: {} })}>
            Export
          </button>
        </p>
      )}
      <ul className="start-features">
        {FEATURES.map(({ Icon, title, text }) => (
          <li key={title}>
            <h3>
              <Icon /> {title}
            </h3>
            <p>{text}</p>
          </li>
        ))}
      </ul>
      <footer>Not affiliated with the owners of either game. None of their content is included.</footer>
    </main>
  );
}
