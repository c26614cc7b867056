import { Volume2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { DroppedFile } from "../../../../worker/dropped-file.ts";
import { PickButton } from "../../../controls/buttons.tsx";
import { Dialog } from "../../../controls/dialog.tsx";
import { Select } from "../../../controls/fields.tsx";
import { Pending } from "../../../controls/placeholders.tsx";
import { SharedPart } from "../../../controls/shared-part.tsx";
import { model, useQuery } from "../../../controls/use-model.ts";
import { startSoundImport } from "../../../model/draft-edits.ts";
import { showDialog } from "../../../model/navigation.ts";

/** Asks which of a unit's sounds is to be replaced, and for the new one. */
export function SoundDialog({ unit }: { unit: string }): ReactElement {
  const { data: sounds, ...query } = useQuery("unitSounds", { unit });
  const [chosen, setChosen] = useState<string>();
  const [isForAll, setForAll] = useState(false);
  const path = chosen ?? sounds?.at(0)?.path;

  function start(picked: DroppedFile[]): void {
    showDialog(model, undefined);
    if (path) startSoundImport(model, picked, path, isForAll ? undefined : unit);
  }

  return (
    <Dialog
      title={`Replace a sound of ${unit}`}
      foot={path && <PickButton icon={Volume2} label="Choose a sound file…" picks="file" onPick={start} />}
    >
      {!sounds && <Pending {...query} />}
      {sounds?.length === 0 && <p>It has no sounds. Give it a SoundCategory or a weapon first.</p>}
      {sounds && path && (
        <>
          <Select
            aria-label="Sound"
            value={path}
            options={sounds.map((each): [string, string] => [each.path, each.label])}
            onChange={setChosen}
          />
          <SharedPart unit={unit} path={path} isForAll={isForAll} onChange={setForAll} />
        </>
      )}
    </Dialog>
  );
}
