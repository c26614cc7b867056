// What every viewer is given, and the facts and buttons that it shows under itself.
import { Save } from "lucide-react";
import { createContext, useContext, type ReactElement, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { baseName, withoutExtension } from "../../../bytes/paths.ts";
import type { CopyView } from "../../../engine/views.ts";
import type { CallOptions } from "../../bridge/client.ts";
import { runJob } from "../../model/commands.ts";
import { Button } from "../buttons.tsx";
import { model } from "../use-model.ts";

export interface ViewerProps {
  copy: CopyView;
  line?: number;
}

export const FootSlot = createContext<HTMLElement | null>(null);

/** Puts a viewer's facts into the line under it. Those that are false or undefined are left out. */
export function Foot({ facts = [], children }: { facts?: ReactNode[]; children?: ReactNode }): ReactNode {
  const slot = useContext(FootSlot);
  const spans = facts.map((fact, index) => fact && <span key={index}>{fact}</span>);
  return (
    slot &&
    createPortal(
      <>
        {spans}
        {children}
      </>,
      slot,
    )
  );
}

interface SaveProps {
  copy: CopyView;
  /** Takes the place of the file's extension, as in ".png". */
  ending: string;
  /** What is saved, to follow "Save". By default, the extension in capitals. */
  what?: string;
  /** Absent while there is nothing to save. */
  make?: (options: CallOptions) => Blob | Promise<Blob>;
}

/** Saves what a viewer shows, in a format that other programs read. */
export function SaveButton({
  copy,
  ending,
  what = ending.slice(1).toUpperCase(),
  make,
}: SaveProps): ReactElement {
  const name = withoutExtension(baseName(copy.path)) + ending;
  const save = (): unknown =>
    make &&
    runJob(model, `Saving ${name}`, async (options) => model.platform.download(await make(options), name));
  return <Button quiet small icon={Save} label={`Save ${what}`} disabled={!make} onClick={save} />;
}
