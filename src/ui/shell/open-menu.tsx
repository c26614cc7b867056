import { FolderClock, Server, FileArchive, FilePlus, FolderOpen, FolderPlus, Sparkles } from "lucide-react";
import { useRef, type ReactElement } from "react";
import { openExample, openFiles } from "../model/opening.ts";
import { PickButton } from "../controls/pick-button.tsx";
import { useServedFolder, pickFolderToRemember, openServed } from "../model/live-folders.ts";
import { RecentFolders } from "../views/start/recent-folders.tsx";

const CHOICES = [
  { label: "Replace with a folder…", Icon: FolderOpen, picks: "folder", mode: "replace" },
  { label: "Replace with archives…", Icon: FileArchive, picks: "files", mode: "replace" },
  { label: "Add a folder…", Icon: FolderPlus, picks: "folder", mode: "add" },
  { label: "Add archives…", Icon: FilePlus, picks: "files", mode: "add" },
] as const;

export function OpenMenu({ id }: { id: string }): ReactElement {
  const menu = useRef<HTMLDivElement>(null);
  const served = useServedFolder((state) => state.access);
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
          className="button quiet"
          picks={picks}
          onPick={(files) => openFiles(files, mode)}
        >
          <Icon /> {label}
        </PickButton>
      ))}
      {window.showDirectoryPicker && (
        <button className="button quiet" onClick={pickFolderToRemember}>
          <FolderClock /> Remember a folder…
        </button>
      )}
      {served && (
        <button className="button quiet" onClick={() => openServed(served.key)}>
          <Server /> <span className="clip">{served.name}, as served</span>
        </button>
      )}
      <button className="button quiet" onClick={openExample}>
        <Sparkles /> Try the example
      </button>
      <RecentFolders />
    </div>
  );
}
