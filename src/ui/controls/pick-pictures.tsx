import type { ComponentProps, ReactElement } from "react";
import { startImports } from "../model/draft-actions.ts";
import { PickButton } from "./pick-button.tsx";
import type { Import } from "../model/store.ts";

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
