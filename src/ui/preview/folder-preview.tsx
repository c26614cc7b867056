import type { ReactNode } from "react";

export default function FolderPreview({ folderKey }: { folderKey: string }): ReactNode {
  return folderKey;
}
