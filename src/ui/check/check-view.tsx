import type { ReactNode } from "react";

export default function CheckView(): ReactNode {
  return null;
}
