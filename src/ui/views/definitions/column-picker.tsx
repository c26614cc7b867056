import { Columns3 } from "lucide-react";
import { useState, type ReactElement } from "react";
import { foldCase } from "../../../bytes/letter-case.ts";
import type { TableOutline } from "../../../engine/table/table.ts";
import { Button } from "../../controls/buttons.tsx";
import { Checkbox, SearchField } from "../../controls/fields.tsx";
import { useCapped } from "../../controls/lists.tsx";
import { useTableChoice } from "./use-table-choice.ts";

export function ColumnPicker({ outline: { kind, columns, shown } }: { outline: TableOutline }): ReactElement {
  const { columns: chosen, change } = useTableChoice(kind);
  const [search, setSearch] = useState("");
  const [isOpen, setOpen] = useState(false);
  const ids = chosen ?? shown.map(({ id }) => id);
  const isSame = (a: string, b: string): boolean => foldCase(a) === foldCase(b);
  const wanted = search.trim().toLowerCase();
  const [matches, more] = useCapped(
    columns.filter(({ id, title, meaning = "" }) =>
      `${id} ${title} ${meaning}`.toLowerCase().includes(wanted),
    ),
  );
  return (
    <>
      <Button small icon={Columns3} label="Columns" popoverTarget="column-picker" />
      <div
        id="column-picker"
        popover="auto"
        className="popover column-picker"
        onToggle={({ newState }) => setOpen(newState === "open")}
      >
        {isOpen && (
          <>
            <div className="row">
              <SearchField
                className="grow"
                label="Find a column"

                autoFocus
                value={search}
                onChange={setSearch}
              />
              <Button label="Reset" onClick={() => change({ columns: undefined })} />
            </div>
            <div className="scroll">
              {matches.map(({ id, title, meaning }) => (
                <Checkbox
                  key={id}
                  title={meaning}
                  aria-label={title}
                  checked={ids.some((each) => isSame(each, id))}
                  onChange={(isOn) =>
                    change({
                      columns: isOn ? [...ids, id] : ids.filter((each) => !isSame(each, id)),
                    })
                  }
                >
                  <span>{title}</span> <span className="muted clip">{meaning}</span>
                </Checkbox>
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
