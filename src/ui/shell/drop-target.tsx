import { FolderDown } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { extensionOf } from "../../bytes/paths.ts";
import { isGameFolder } from "../../layering/game-names.ts";
import { isMeantToBeOpened } from "../../layering/game-root.ts";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import type { CallOptions } from "../bridge/client.ts";
import { addFromDisk } from "../model/draft-actions.ts";
import { runJob } from "../model/jobs.ts";
import { notifyOfError } from "../model/notices.ts";
import { getState, useStore } from "../model/store.ts";
import { itemsOf, listDropped } from "../bridge/dropped-files.ts";
import { openDropped } from "../model/opening.ts";
import { askForHandle } from "../bridge/folder-handles.ts";

/** Makes the whole window take drops. */
export function DropTarget(): ReactElement | null {
  const [isOver, setOver] = useState(false);
  const view = useStore((state) => state.view);
  const isDraftShown = view === "draft";
  const isOpen = useStore((state) => state.drops.length > 0);

  useEffect(() => {
    const controller = new AbortController();
    // Not a count of enters and leaves: an element that is removed meanwhile raises no leave.
    let entered: EventTarget | null = null;
    function listen(
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      act: (transfer: DataTransfer, event: DragEvent) => void,
    ): (event: DragEvent) => void {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        act(event.dataTransfer, event);
        setOver(entered !== null);
      };
      // Captured, so that an editor does not take a dropped file as text.
      addEventListener(type, handle, { capture: true, signal: controller.signal });
      return handle;
    }
    listen("dragenter", (_, { target }) => {
      entered = target;
      // If it is removed just before the drop, the drop goes to it and no further.
      (target as HTMLElement).addEventListener("drop", onDrop);
    });
    listen("dragover", (transfer) => (transfer.dropEffect = "copy"));
    listen("dragleave", (_, { target }) => target === entered && (entered = null));
    const onDrop = listen("drop", (transfer, { clientX }) => {
      entered = null;
      takeDrop(transfer, clientX < innerWidth / 2 ? "before" : "after");
    });
    return () => controller.abort();
  }, []);

  if (!isOver) return null;
  if (view === "compare")
    return (
      <div className="drop-veil halves" role="status">
        <strong>Drop here as the first side</strong>
        <strong>Drop here as the second side</strong>
      </div>
    );
  return (
    <div className="drop-veil" role="status">
      <FolderDown size={44} strokeWidth={1.5} />
      <strong>{isDraftShown ? "Drop to add to the draft" : "Drop to open"}</strong>
      {isDraftShown && <span>Archives, zips and game folders are opened instead.</span>}
      {isOpen && !isDraftShown && (
        <span>A folder replaces what is open. Archives and zips are added to it.</span>
      )}
      {view === "definitions" && <span>A CSV file is read as edits of the table.</span>}
    </div>
  );
}

function takeDrop(transfer: DataTransfer, half: "before" | "after"): void {
  const items = itemsOf(transfer);
  const { view, drops } = getState();
  const list = (options: CallOptions): Promise<DroppedFile[]> => listDropped(items, options);
  const extension =
    items.length === 1 && drops.length > 0 && view !== "draft" ? extensionOf(items[0].name) : "";
  if (view === "compare" || extension === "json")
    return void import("../model/compare-state.ts").then(
      ({ chooseFiles }) => chooseFiles(view === "compare" ? half : "after", list),
      notifyOfError,
    );
  if (extension === "csv")
    return void import("../model/table-state.ts").then(({ importCsv }) => importCsv(list), notifyOfError);
  // Asking may bring up the browser's refusal, so not for a folder such as units/ that is meant for the draft.
  const isForDraft = view === "draft" && items.every(({ name }) => isGameFolder(name));
  const asking = isForDraft ? undefined : askForHandle(transfer);
  if (view !== "draft") return openDropped(items, asking);
  void runJob("Listing files", async (options) => {
    const files = await list(options);
    if (files.some(({ path }) => isMeantToBeOpened(path))) openDropped(items, asking);
    else addFromDisk(files, { into: getState().draftFolder });
  });
}
