import type { ComponentProps, ReactElement } from "react";
import { startImports } from "../draft/draft-actions.ts";
import { PickButton } from "../open/pick-button.tsx";
import type { Import } from "../state/store.ts";

interface Props extends Omit<ComponentProps<typeof PickButton>, "onPick"> {
  /** Where they go, given the first one's name. */
  target: (name: string) => Pick<Import, "path" | "ref" | "place">;
}

/** Asks for pictures, and shows what they would become. Several are taken in the order of their names. */
export function PickPictures({ target, ...button }: Props): ReactElement {
  return (
    <PickButton
      {...button}
      onPick={(picked) => {
        const pictures = picked
          .flatMap(({ path, file }) => (file ? { name: path, file } : []))
          .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
        if (pictures.length > 0)
          startImports([{ ...target(pictures[0].name), from: { pictures }, becomes: "picture" }]);
      }}
    />
  );
}
