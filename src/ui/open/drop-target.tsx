import { FolderDown } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { useStore } from "../state/store.ts";
import { itemsOf } from "./dropped-files.ts";
import { openDropped } from "./opening.ts";

/** Makes the whole window take drops. */
export function DropTarget(): ReactElement | null {
  const [isOver, setOver] = useState(false);
  const isOpen = useStore((state) => state.drops.length > 0);

  useEffect(() => {
    const controller = new AbortController();
    let depth = 0;
    function listen(
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      act: (transfer: DataTransfer) => void,
    ): void {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        act(event.dataTransfer);
        setOver(depth > 0);
      };
      // Captured, so that an editor does not take a dropped file as text.
      addEventListener(type, handle, { capture: true, signal: controller.signal });
    }
    listen("dragenter", () => depth++);
    listen("dragover", (transfer) => (transfer.dropEffect = "copy"));
    listen("dragleave", () => (depth = Math.max(depth - 1, 0)));
    listen("drop", (transfer) => {
      depth = 0;
      openDropped(itemsOf(transfer));
    });
    return () => controller.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className="drop-veil" role="status">
      <FolderDown size={44} strokeWidth={1.5} />
      <strong>Drop to open</strong>
      {isOpen && <span>A folder replaces what is open. Archives and zips are added to it.</span>}
    </div>
  );
}
