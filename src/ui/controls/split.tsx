import { Fragment, useSyncExternalStore, type ReactElement, type ReactNode } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";

const layouts = new Map<string, string>();
const untilReload = {
  getItem: (key: string) => layouts.get(key) ?? null,
  setItem: (key: string, value: string) => void layouts.set(key, value),
};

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
  const layout = useDefaultLayout({
    id,
    panelIds: shares.map((_, index) => `${id}-${index}`),
    storage: untilReload,
  });
  const isNarrow = useSyncExternalStore(watchWidth, () => narrowWindow.matches);
  return (
    <Group
      orientation={isNarrow ? "vertical" : "horizontal"}
      defaultLayout={layout.defaultLayout}
      onLayoutChanged={layout.onLayoutChanged}
      className="grow"
    >
      {children.slice(0, shares.length).map((child, index) => (
        <Fragment key={index}>
          {index > 0 && <Separator className="divider" aria-label="Resize the panes" />}
          <Panel id={`${id}-${index}`} defaultSize={`${shares[index]}%`} minSize="12%">
            {child}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}
