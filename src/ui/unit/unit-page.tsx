import type { ReactNode } from "react";

export default function UnitPage({ name }: { name: string }): ReactNode {
  return name;
}
