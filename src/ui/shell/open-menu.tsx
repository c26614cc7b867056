import { FolderClock, Server, FileArchive, FilePlus, FolderOpen, FolderPlus, Sparkles } from "lucide-react";
import { useRef, type ReactElement } from "react";
import { Button, PickButton } from "../controls/buttons.tsx";
import { model, useModel } from "../controls/use-model.ts";
import { openServed } from "../model/live-folders.ts";
import { openExample, openFiles } from "../model/opening.ts";
import { RecentFolders, RememberButton } from "../views/start/recent-folders.tsx";

const CHOICES = [
  { label: "Replace with a folder…", Icon: FolderOpen, picks: "folder", mode: "replace" },
  { label: "Replace with archives…", Icon: FileArchive, picks: "files", mode: "replace" },
  { label: "Add a folder…", Icon: FolderPlus, picks: "folder", mode: "add" },
  { label: "Add archives…", Icon: FilePlus, picks: "files", mode: "add" },
] as const;

export function OpenMenu({ id }: { id: string }): ReactElement {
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
