import { Fragment, type ReactElement, type ReactNode } from "react";
import { Group, Panel, Separator, useDefaultLayout } from "react-resizable-panels";

const layouts = new Map<string, string>();
const untilReload = {
  getItem: (key: string) => layouts.get(key) ?? null,
  setItem: (key: string, value: string) => void layouts.set(key, value),
};

/** Panes side by side that the user can resize. `shares` are their first widths, in per cent. */
export function Split({
  id,
  shares,
  children,
}: {
  id: string;
  shares: number[];
  children: ReactNode[];
}): ReactElement {
  const layout = useDefaultLayout({ id, storage: untilReload });
  return (
    <Group defaultLayout={layout.defaultLayout} onLayoutChanged={layout.onLayoutChanged} className="grow">
      {children.map((child, index) => (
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
