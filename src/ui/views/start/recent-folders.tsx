import { FolderClock, X } from "lucide-react";
import type { ReactElement } from "react";
import { useKnownFolders } from "../../model/known-folders.ts";
import { canReopen } from "../../bridge/folder-handles.ts";
import { forgetFolder } from "../../model/folder-identity.ts";
import { reopenFolder } from "../../model/live-folders.ts";
import { formatMoment } from "../../controls/format-moment.ts";

export function RecentFolders(): ReactElement | null {
  const recent = useKnownFolders((state) => state.folders).filter(canReopen);
  if (recent.length === 0) return null;
  return (
    <ul className="recent-folders" aria-label="Recent folders">
      {recent.map(({ id, name, handle, opened }) => (
        <li key={id}>
          <button className="button quiet" onClick={() => reopenFolder(handle)}>
            <FolderClock />
            <strong className="clip">{name}</strong> <span className="muted">{formatMoment(opened)}</span>
          </button>
          <button
            className="button quiet icon"
            aria-label={`Forget ${name}`}
            title="Forget it. Its files and its drafts stay."
            onClick={() => forgetFolder(id)}
          >
            <X />
          </button>
        </li>
      ))}
    </ul>
  );
}
