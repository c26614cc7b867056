import type { ReactNode } from "react";

export default function DefinitionsView(): ReactNode {
  return null;
}
