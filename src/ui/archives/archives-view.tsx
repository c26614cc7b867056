import type { ReactNode } from "react";

export default function ArchivesView(): ReactNode {
  return null;
}
