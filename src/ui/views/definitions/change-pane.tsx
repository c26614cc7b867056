import { PencilLine, Plus, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { Assignment } from "../../../table/cell-edits.ts";
import { countOf } from "../../../wording/format.ts";
import { Button, IconButton } from "../../controls/buttons.tsx";
import { Input, Select } from "../../controls/fields.tsx";
import { Empty } from "../../controls/placeholders.tsx";
import { useQuery } from "../../controls/use-model.ts";
import { EditReview } from "./edit-review.tsx";
import { SidePane } from "./side-pane.tsx";
import { shownFirst, type TableProps } from "./table-pane.tsx";

const OPERATORS = { "*=": "multiply by", "+=": "add", "=": "set to" };

/** Set, add or multiply, on all the rows that the filter leaves. */
export function ChangePane({ rows, outline }: TableProps): ReactElement {
  const keys = shownFirst(outline).filter(({ isKey }) => isKey);
  const nextKey = (used: Assignment[]): string =>
    keys.find(({ id, type }) => type !== "text" && id !== "ID" && !used.some(({ key }) => key === id))?.id ??
    "";
  const [assignments, setAssignments] = useState<Assignment[]>([
    { key: nextKey([]), operator: "*=", value: "" },
  ]);
  const { latest: names } = useQuery("tableNames", rows);
  const change = (index: number, changes: Partial<Assignment>): void =>
    setAssignments(assignments.with(index, { ...assignments[index], ...changes }));
  const isText = (key: string): boolean => keys.find(({ id }) => id === key)?.type === "text";
  const another = { ...assignments[assignments.length - 1], key: nextKey(assignments) };
  const isComplete = assignments.every(({ value }) => value !== "");

  return (
    <SidePane label="Change all" title={`Change ${names ? countOf(names.length, rows.kind) : "all"}`}>
      <div className="padded stack shelf assignments">
        {assignments.map(({ key, operator, value }, index) => (
          <div key={index} className="row">
            <Select
              className="grow"
              aria-label="Key"
              value={key}
              options={keys.map(({ id }) => [id, id])}
              onChange={(key) => change(index, isText(key) ? { key, operator: "=" } : { key })}
            />
            <Select
              aria-label="Operation"
              value={operator}
              options={OPERATORS}
              onChange={(each) => change(index, { operator: each })}
            />
            <Input
              className="grow"
              aria-label="Value"
              placeholder={operator === "*=" ? "1.1 for 10% more" : ""}
              autoFocus
              value={value}
              onChange={(text) => change(index, { value: text })}
            />
            {assignments.length > 1 && (
              <IconButton
                icon={X}
                label={`Do not change ${key}`}
                onClick={() => setAssignments(assignments.toSpliced(index, 1))}
              />
            )}
          </div>
        ))}
        <div className="row">
          <Button
            small
            icon={Plus}
            label="Another key"
            onClick={() => setAssignments([...assignments, another])}
          />
        </div>
      </div>
      {isComplete ? (
        <EditReview request={{ by: "assignment", rows, assignments }} />
      ) : (
        <Empty icon={PencilLine} title="Give a value">
          It applies to every row that matches the filter. You will see the changes here before they go into
          the draft.
        </Empty>
      )}
    </SidePane>
  );
}
