import { FileArchive, FilePlus, FolderOpen, FolderPlus, Sparkles } from "lucide-react";
import { useRef, type ReactElement } from "react";
import { openExample, openFiles } from "../open/opening.ts";
import { PickButton } from "../open/pick-button.tsx";

const CHOICES = [
  { label: "Replace with a folder…", Icon: FolderOpen, picks: "folder", mode: "replace" },
  { label: "Replace with archives…", Icon: FileArchive, picks: "files", mode: "replace" },
  { label: "Add a folder…", Icon: FolderPlus, picks: "folder", mode: "add" },
  { label: "Add archives…", Icon: FilePlus, picks: "files", mode: "add" },
] as const;

export function OpenMenu({ id }: { id: string }): ReactElement {
  const menu = useRef<HTMLDivElement>(null);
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
      <button className="button quiet" onClick={openExample}>
        <Sparkles /> Try the example
      </button>
    </div>
  );
}
