import type { ReactNode } from "react";

export default function SearchView(): ReactNode {
  return null;
}
