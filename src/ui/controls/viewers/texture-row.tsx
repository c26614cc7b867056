import { ArrowLeftRight } from "lucide-react";
import { useId, useState, type ReactElement } from "react";
import type { CopyView } from "../../../engine/views.ts";
import type { Picture } from "../../../formats/picture.ts";
import { showControls } from "../../../wording/escape.ts";
import { offerUndo, writeToDraft } from "../../model/draft-edits.ts";
import { revealCopy } from "../../model/navigation.ts";
import { draftRef } from "../../model/selection.ts";
import { PictureCanvas } from "../art/picture-canvas.tsx";
import { IconButton, Link } from "../buttons.tsx";
import { model, useQuery } from "../use-model.ts";

interface Props {
  copy: CopyView;
  name: string;
  /** Absent where no open file has it. */
  texture?: { copy: CopyView; pictures: Picture[] };
  team: number;
}

/** One of a model's textures, which can be swapped for another. */
export function TextureRow({ copy: { path, ref }, name, texture, team }: Props): ReactElement {
  const [isSwapping, setSwapping] = useState(false);
  const { data: names = [] } = useQuery("textureNames", isSwapping ? {} : undefined);
  const list = useId();
  const label = `Swap the texture ${name}`;

  function swap(to: string): void {
    setSwapping(false);
    if (!to) return;
    void writeToDraft(model, "swapModelTexture", { path, ref, from: name, to }, () => {
      revealCopy(model, { path, ref: draftRef(path) });
      offerUndo(model, `Swapped ${name} for ${to}`);
    });
  }
  if (isSwapping)
    return (
      <li>
        <input
          className="field small swap"
          aria-label={label}
          placeholder="Type a name, then Enter"
          list={list}
          autoFocus
          onBlur={() => setSwapping(false)}
          onKeyDown={({ key, currentTarget }) =>
            (key === "Enter" || key === "Escape") && swap(key === "Enter" ? currentTarget.value.trim() : "")
          }
        />
        <datalist id={list}>
          {names.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      </li>
    );
  return (
    <li className="choice">
      {texture && <PictureCanvas picture={texture.pictures[team % texture.pictures.length]} />}
      {texture ? (
        <Link
          className="plain clip grow"
          title={`${texture.copy.path} in ${texture.copy.sourceName}`}
          onClick={() => revealCopy(model, texture.copy)}
        >
          {showControls(name)}
        </Link>
      ) : (
        <span className="muted clip grow">{showControls(name)}</span>
      )}
      <IconButton icon={ArrowLeftRight} label={label} onClick={() => setSwapping(true)} />
    </li>
  );
}
