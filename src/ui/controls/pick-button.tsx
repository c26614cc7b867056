import { useRef, type ButtonHTMLAttributes, type ReactElement } from "react";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import { filesOfInput } from "../bridge/dropped-files.ts";

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  picks: "folder" | "files" | "file";
  onPick: (files: DroppedFile[]) => void;
}

/** A button that opens the system's file or folder chooser. */
export function PickButton({ picks, onPick, ...button }: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button className="button" {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={picks !== "file"}
        {...(picks === "folder" && { webkitdirectory: "" })}
        onChange={({ currentTarget }) => {
          onPick(filesOfInput(currentTarget));
          // Or choosing the same thing again would raise no event.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
