import { Columns3 } from "lucide-react";
import type { ReactElement } from "react";
import { useState } from "react";
import { foldCase } from "../../../bytes/letter-case.ts";
import type { TableOutline } from "../../../engine/table/table.ts";
import { useCapped } from "../../controls/capped.tsx";
import { useTableChoice } from "../../model/table-state.ts";

export function ColumnPicker({ outline: { kind, columns, shown } }: { outline: TableOutline }): ReactElement {
  const [choice, change] = useTableChoice(kind);
  const [search, setSearch] = useState("");
  const [isOpen, setOpen] = useState(false);
  const ids = choice.columns ?? shown.map(({ id }) => id);
  const isSame = (a: string, b: string): boolean => foldCase(a) === foldCase(b);
  const wanted = search.trim().toLowerCase();
  const [matches, more] = useCapped(
    columns.filter(({ id, title, meaning = "" }) =>
      `${id} ${title} ${meaning}`.toLowerCase().includes(wanted),
    ),
  );
  return (
    <>
      <button className="button small" popoverTarget="column-picker">
        <Columns3 /> Columns
      </button>
      <div
        id="column-picker"
        popover="auto"
        className="popover column-picker"
        onToggle={({ newState }) => setOpen(newState === "open")}
      >
        {isOpen && (
          <>
            <div className="row">
              <input
                type="search"
                className="field grow"
                aria-label="Find a column"
                placeholder="Find a key"
                autoFocus
                value={search}
                onChange={({ target }) => setSearch(target.value)}
              />
              <button className="button" onClick={() => change({ columns: undefined })}>
                Reset
              </button>
            </div>
            <div className="scroll">
              {matches.map(({ id, title, meaning }) => (
                <label key={id} className="choice" title={meaning}>
                  <input
                    type="checkbox"
                    aria-label={title}
                    checked={ids.some((each) => isSame(each, id))}
                    onChange={({ target }) =>
                      change({
                        columns: target.checked ? [...ids, id] : ids.filter((each) => !isSame(each, id)),
                      })
                    }
                  />
                  <span>{title}</span> <span className="muted clip">{meaning}</span>
                </label>
              ))}
              {matches.length === 0 && <p className="muted">No {kind} has such a key.</p>}
              {more}
            </div>
          </>
        )}
      </div>
    </>
  );
}
