import { FolderClock, X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { IconButton } from "../../controls/buttons.tsx";
import { model, useModel } from "../../controls/use-model.ts";
import { formatMoment } from "../../model/format-moment.ts";
import { canReopen, forgetFolder } from "../../model/known-folders.ts";
import { openPicked, reopenFolder } from "../../model/live-folders.ts";

export function RecentFolders({ className = "" }: { className?: string }): ReactNode {
  const recent = useModel((state) => state.knownFolders).filter(canReopen);
  if (recent.length === 0) return null;
  return (
    <ul className={`recent-folders ${className}`} aria-label="Recent folders">
      {recent.map((known) => (
        <li key={known.id} className="line">
          <button className="button quiet" onClick={() => reopenFolder(model, known.handle)}>
            <FolderClock /> <strong className="clip">{known.name}</strong>{" "}
            <span className="caption">{formatMoment(known.opened)}</span>
          </button>
          <IconButton
            icon={X}
            label={`Forget ${known.name}`}
            title="Forget it. Its files and its drafts stay."
            onClick={() => forgetFolder(model, known)}
          />
        </li>
      ))}
    </ul>
  );
}

/** Only where the browser can remember a folder. */
export function RememberButton(button: ComponentProps<"button">): ReactNode {
  const pick = (): Promise<void> => openPicked(model, window.showDirectoryPicker?.({ id: "game" }));
  return window.showDirectoryPicker && <button {...button} onClick={pick} />;
}
