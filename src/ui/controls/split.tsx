import { Fragment, useSyncExternalStore, type ReactElement, type ReactNode } from "react";
import { Group, Panel, Separator, type Layout } from "react-resizable-panels";

/** By the ids of their panes. They last until the page is reloaded. */
const layouts = new Map<string, Layout>();

const narrowWindow = matchMedia("(width < 720px)");

function watchWidth(onChange: () => void): () => void {
  narrowWindow.addEventListener("change", onChange);
  return () => narrowWindow.removeEventListener("change", onChange);
}

interface Props {
  id: string;
  shares: number[];
  children: ReactNode[];
}

/** Panes that the user can resize: side by side, or stacked in a narrow window. `shares` are their first sizes, in per cent. A child with none is left out. */
export function Split({ id, shares, children }: Props): ReactElement {
  const paneIds = shares.map((_, index) => `${id}-${index}`);
  const isNarrow = useSyncExternalStore(watchWidth, () => narrowWindow.matches);
  return (
    <Group
      orientation={isNarrow ? "vertical" : "horizontal"}
      defaultLayout={layouts.get(paneIds.join())}
      onLayoutChanged={(layout) => layouts.set(Object.keys(layout).join(), layout)}
      className="grow"
    >
      {children.slice(0, shares.length).map((child, index) => (
        <Fragment key={index}>
          {index > 0 && <Separator className="divider" aria-label="Resize the panes" />}
          <Panel id={paneIds[index]} defaultSize={`${shares[index]}%`} minSize="12%">
            {child}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
