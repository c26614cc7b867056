import { createContext, useContext, type ReactNode } from "react";
import { createPortal } from "react-dom";

export const FootSlot = createContext<HTMLElement | null>(null);

/** Puts a viewer's facts into the line under it. */
export function Foot({ children }: { children: ReactNode }): ReactNode {
  const slot = useContext(FootSlot);
  return slot && createPortal(children, slot);
}
