import {
  ChevronDown,
  PackagePlus,
  RefreshCw,
  Settings2,
  FolderClock,
  Server,
  FileArchive,
  FilePlus,
  FolderOpen,
  FolderPlus,
  Sparkles,
} from "lucide-react";
import { useRef, type ReactElement } from "react";
import { formatNumber } from "../../wording/format.ts";
import { Button, IconButton, PickButton } from "../controls/buttons.tsx";
import { model, useFolder, useModel, useOverview, usePlace } from "../controls/use-model.ts";
import { titleOf, type ViewName } from "../model/folder.ts";
import { VIEW_LABELS } from "../model/history.ts";
import { openServed } from "../model/live-folders.ts";
import { showDialog } from "../model/navigation.ts";
import { reloadFromDisk, openExample, openFiles } from "../model/opening.ts";
import { draftOf } from "../model/state.ts";
import { RecentFolders, RememberButton } from "../views/start/recent-folders.tsx";
import { GameSettings } from "./game-settings.tsx";
import { VIEWS } from "./views.ts";

const CHOICES = [
  { label: "Replace with a folder…", Icon: FolderOpen, picks: "folder", mode: "replace" },
  { label: "Replace with archives…", Icon: FileArchive, picks: "files", mode: "replace" },
  { label: "Add a folder…", Icon: FolderPlus, picks: "folder", mode: "add" },
  { label: "Add archives…", Icon: FilePlus, picks: "files", mode: "add" },
] as const;

export function TopBar(): ReactElement {
  const { profile, soleArchive } = useOverview();
  const view = usePlace("view");
  const drops = useFolder("drops");
  const draftFiles = useModel(draftOf)?.files.length;

  const title = titleOf({ drops }) || "No folder";

  return (
    <header className="toolbar nowrap chrome top-bar">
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

function OpenMenu({ id }: { id: string }): ReactElement {
  const menu = useRef<HTMLDivElement>(null);
  const served = useModel((state) => state.served);
  return (
    <div
      id={id}
      ref={menu}
      popover="auto"
      className="popover menu"
      onClick={() => menu.current?.hidePopover()}
    >
      {CHOICES.map(({ label, Icon, picks, mode }) => (
        <PickButton
          key={label}
          quiet
          icon={Icon}
          label={label}
          picks={picks}
          onPick={(files) => openFiles(model, files, mode)}
        />
      ))}
      <RememberButton className="button quiet">
        <FolderClock /> Remember a folder…
      </RememberButton>
      {served && (
        <Button
          quiet
          icon={Server}
          label={`${served.name}, from the server`}
          onClick={() => openServed(model, served.key)}
        />
      )}
      <Button quiet icon={Sparkles} label="Try the example" onClick={() => openExample(model)} />
      <RecentFolders />
    </div>
  );
}
