import { Save } from "lucide-react";
import type { ReactElement } from "react";
import { baseName, withoutExtension } from "../../../bytes/paths.ts";
import type { CopyView } from "../../../engine/views.ts";
import type { CallOptions } from "../../bridge/client.ts";
import { runJob } from "../../model/jobs.ts";
import { saveBlob } from "../../model/saving.ts";

interface Props {
  copy: CopyView;
  /** Takes the place of the file's extension, as in ".png". */
  ending: string;
  /** What is saved, to follow "Save". */
  what: string;
  /** Absent while there is nothing to save. */
  make?: (options: CallOptions) => Blob | Promise<Blob>;
}

/** Saves what a viewer shows, in a format that other programs read. */
export function SaveButton({ copy, ending, what, make }: Props): ReactElement {
  const name = withoutExtension(baseName(copy.path)) + ending;
  const save =
    make && (() => void runJob(`Saving ${name}`, async (options) => saveBlob(await make(options), name)));
  return (
    <button className="button quiet small" disabled={!save} onClick={save}>
      <Save /> Save {what}
    </button>
  );
}
