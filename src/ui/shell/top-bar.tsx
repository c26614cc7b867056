import { ChevronDown, PackagePlus, RefreshCw, Settings2 } from "lucide-react";
import { lazy, Suspense, useEffect, useState, type ReactElement } from "react";
import { formatNumber } from "../../wording/format.ts";
import { useOverview } from "../model/overview.ts";
import { reloadFromDisk } from "../model/opening.ts";
import { titleOf } from "../model/drops.ts";
import { setState, useStore, type ViewName } from "../model/store.ts";
import { BACKGROUND_AFTER_MS } from "./background.ts";
import { OpenMenu } from "./open-menu.tsx";
import { VIEWS } from "./views.ts";

const GameSettings = lazy(() => import("./game-settings.tsx"));

export function TopBar(): ReactElement {
  const { profile, soleArchive } = useOverview();
  const view = useStore((state) => state.view);
  const drops = useStore((state) => state.drops);
  const draftFiles = useStore((state) => state.draft?.files.length);
  // Not at once, so that the first screen does not wait for what is out of sight.
  const [hasSettings, setHasSettings] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setHasSettings(true), BACKGROUND_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  const title = titleOf(drops) || "No folder";

  return (
    <header className="top-bar">
      <div className="top-side">
        <img src="icon.svg" alt="" width={22} height={22} />
        <h1 className="clip">{title}</h1>
        {drops.some(({ reread }) => reread) && (
          <button
            className="button quiet icon"
            aria-label="Reload from disk"
            title="Reload from disk"
            onClick={reloadFromDisk}
          >
            <RefreshCw />
          </button>
        )}
      </div>
      <nav aria-label="Views">
        {Object.entries(VIEWS).map(([name, { label, Icon }]) => (
          <button
            key={name}
            aria-current={name === view && "page"}
            onClick={() => setState({ view: name as ViewName })}
          >
            <Icon />
            <span>{label}</span>
            {name === "draft" && draftFiles !== undefined && (
              <span className="tag accent">{formatNumber(draftFiles)}</span>
            )}
          </button>
        ))}
      </nav>
      <div className="top-side end">
        <button className="button quiet" popoverTarget="game-settings" title="Profile, disc and rules">
          <Settings2 /> <span className="clip">{profile.name}</span>
        </button>
        <div
          id="game-settings"
          popover="auto"
          className="popover"
          onBeforeToggle={() => setHasSettings(true)}
        >
          <Suspense>{hasSettings && <GameSettings />}</Suspense>
        </div>
        <button className="button" popoverTarget="open-menu">
          Open <ChevronDown />
        </button>
        <OpenMenu id="open-menu" />
        <button
          className={`button ${soleArchive && view === "files" ? "" : "primary"}`}
          onClick={() => setState({ exporting: {} })}
        >
          <PackagePlus /> Export
        </button>
      </div>
    </header>
  );
}
