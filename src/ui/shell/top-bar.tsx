import { ChevronDown, PackagePlus, RefreshCw, Settings2 } from "lucide-react";
import type { ReactElement } from "react";
import { formatNumber } from "../../wording/format.ts";
import { Button, IconButton } from "../controls/buttons.tsx";
import { model, useFolder, useModel, useOverview, usePlace } from "../controls/use-model.ts";
import { titleOf, type ViewName } from "../model/folder.ts";
import { VIEW_LABELS } from "../model/history.ts";
import { showDialog } from "../model/navigation.ts";
import { reloadFromDisk } from "../model/opening.ts";
import { draftOf } from "../model/state.ts";
import { GameSettings } from "./game-settings.tsx";
import { OpenMenu } from "./open-menu.tsx";
import { VIEWS } from "./views.ts";

export function TopBar(): ReactElement {
  const { profile, soleArchive } = useOverview();
  const view = usePlace("view");
  const drops = useFolder("drops");
  const draftFiles = useModel(draftOf)?.files.length;

  const title = titleOf({ drops }) || "No folder";

  return (
    <header className="top-bar line">
      <div className="top-side line">
        <img src="icon.svg" alt="" width={22} height={22} />
        <h1 className="clip">{title}</h1>
        {drops.some(({ reread }) => reread) && (
          <IconButton icon={RefreshCw} label="Reload from disk" onClick={() => reloadFromDisk(model)} />
        )}
      </div>
      <nav aria-label="Views">
        {Object.entries(VIEWS).map(([name, { Icon }]) => (
          <button
            key={name}
            className="line"
            aria-current={name === view && "page"}
            onClick={() => model.go({ view: name as ViewName })}
          >
            <Icon />
            <span>{VIEW_LABELS[name as ViewName]}</span>
            {name === "draft" && draftFiles !== undefined && (
              <span className="tag accent">{formatNumber(draftFiles)}</span>
            )}
          </button>
        ))}
      </nav>
      <div className="top-side line end">
        <Button
          quiet
          icon={Settings2}
          label={profile.name}
          popoverTarget="game-settings"
          title="Profile, disc and rules"
        />
        <div id="game-settings" popover="auto" className="popover">
          <GameSettings />
        </div>
        <button className="button" popoverTarget="open-menu">
          Open <ChevronDown />
        </button>
        <OpenMenu id="open-menu" />
        <button
          className={`button ${soleArchive && view === "files" ? "" : "primary"}`}
          onClick={() => showDialog(model, { kind: "export" })}
        >
          <PackagePlus /> Export
        </button>
      </div>
    </header>
  );
}
