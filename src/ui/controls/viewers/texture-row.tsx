import { ArrowLeftRight } from "lucide-react";
import { useId, useState, type ReactElement } from "react";
import type { Picture } from "../../../formats/picture.ts";
import type { CopyView } from "../../../engine/views.ts";
import { DRAFT_ID } from "../../../layering/source.ts";
import { showControls } from "../../../wording/escape.ts";
import { useQuery } from "../use-query.ts";
import { Link } from "../link.tsx";
import { sayDrafted, writeToDraft } from "../../model/draft-actions.ts";
import { revealCopy } from "../../model/navigation.ts";
import { IconButton } from "../icon-button.tsx";
import { PictureCanvas } from "../art/picture-canvas.tsx";

interface Props {
  model: CopyView;
  name: string;
  /** Absent where no open file has it. */
  texture?: { copy: CopyView; pictures: Picture[] };
  team: number;
}

/** One of a model's textures, which can be swapped for another. */
export function TextureRow({ model: { path, ref }, name, texture, team }: Props): ReactElement {
  const [isSwapping, setSwapping] = useState(false);
  const { data: names = [] } = useQuery("textureNames", isSwapping ? {} : undefined);
  const list = useId();
  const label = `Swap the texture ${name}`;

  async function swap(to: string): Promise<void> {
    setSwapping(false);
    if (!to || !(await writeToDraft("swapModelTexture", { path, ref, from: name, to }))) return;
    revealCopy({ path, ref: { source: DRAFT_ID, path, twin: 0 } });
    sayDrafted(`Swapped ${name} for ${to}`);
  }
  if (isSwapping)
    return (
      <li>
        <input
          className="field small swap"
          aria-label={label}
          placeholder="Its name, then Enter"
          list={list}
          autoFocus
          onBlur={() => setSwapping(false)}
          onKeyDown={({ key, currentTarget }) =>
            (key === "Enter" || key === "Escape") &&
            void swap(key === "Enter" ? currentTarget.value.trim() : "")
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
          onClick={() => revealCopy(texture.copy)}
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
