import { FolderDown } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { isMeantToBeOpened } from "../../layering/game-root.ts";
import { addFromDisk } from "../draft/draft-actions.ts";
import { runJob } from "../state/jobs.ts";
import { getState, useStore } from "../state/store.ts";
import { itemsOf, listDropped, type DroppedItem } from "./dropped-files.ts";
import { openDropped } from "./opening.ts";

/** Makes the whole window take drops. */
export function DropTarget(): ReactElement | null {
  const [isOver, setOver] = useState(false);
  const isDraftShown = useStore((state) => state.view === "draft");
  const isOpen = useStore((state) => state.drops.length > 0);

  useEffect(() => {
    const controller = new AbortController();
    // Not a count of enters and leaves: an element that is removed meanwhile raises no leave.
    let entered: EventTarget | null = null;
    function listen(
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      act: (transfer: DataTransfer, target: EventTarget | null) => void,
    ): void {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        act(event.dataTransfer, event.target);
        setOver(entered !== null);
      };
      // Captured, so that an editor does not take a dropped file as text.
      addEventListener(type, handle, { capture: true, signal: controller.signal });
    }
    listen("dragenter", (_, target) => (entered = target));
    listen("dragover", (transfer) => (transfer.dropEffect = "copy"));
    listen("dragleave", (_, target) => target === entered && (entered = null));
    listen("drop", (transfer) => {
      entered = null;
      takeDrop(itemsOf(transfer));
    });
    return () => controller.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className="drop-veil" role="status">
      <FolderDown size={44} strokeWidth={1.5} />
      <strong>{isDraftShown ? "Drop to add to the draft" : "Drop to open"}</strong>
      {isDraftShown && <span>Archives, zips and game folders are opened instead.</span>}
      {isOpen && !isDraftShown && (
        <span>A folder replaces what is open. Archives and zips are added to it.</span>
      )}
    </div>
  );
}

function takeDrop(items: DroppedItem[]): void {
  if (getState().view !== "draft") return openDropped(items);
  void runJob("Listing files", async (options) => {
    const files = await listDropped(items, options);
    if (files.some(({ path }) => isMeantToBeOpened(path))) openDropped(items);
    else addFromDisk(files, { into: getState().draftFolder });
  });
}
