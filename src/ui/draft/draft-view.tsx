import type { ReactNode } from "react";

export default function DraftView(): ReactNode {
  return null;
}
