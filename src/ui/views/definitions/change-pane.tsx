import { PencilLine, Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { useState } from "react";
import type { Assignment, Operator } from "../../../table/cell-edits.ts";
import { countOf } from "../../../wording/format.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Empty } from "../../controls/placeholders.tsx";
import { EditReview } from "./edit-review.tsx";
import { SidePane } from "./side-pane.tsx";
import type { TableProps } from "./table-pane.tsx";

const OPERATORS: [Operator, string][] = [
  ["*=", "multiply by"],
  ["+=", "add"],
  ["=", "set to"],
];

/** Set, add or multiply, on all the rows that the filter leaves. */
export function ChangePane({ rows, outline: { shown, columns } }: TableProps): ReactElement {
  const keys = [
    ...new Map([...shown, ...columns].filter(({ isKey }) => isKey).map((each) => [each.id, each])).values(),
  ];
  const nextKey = (used: Assignment[]): string =>
    keys.find(({ id, type }) => type !== "text" && id !== "ID" && !used.some(({ key }) => key === id))?.id ??
    "";
  const [assignments, setAssignments] = useState<Assignment[]>([
    { key: nextKey([]), operator: "*=", value: "" },
  ]);
  const { latest: names } = useQuery("tableNames", rows);
  const change = (index: number, changes: Partial<Assignment>): void =>
    setAssignments(assignments.with(index, { ...assignments[index], ...changes }));
  const isComplete = assignments.every(({ value }) => value !== "");

  return (
    <SidePane label="Change all" title={`Change ${names ? countOf(names.length, rows.kind) : "all"}`}>
      <div className="padded stack assignments">
        {assignments.map(({ key, operator, value }, index) => (
          <div key={index} className="row">
            <select
              className="field grow"
              aria-label="Key"
              value={key}
              onChange={({ target: { value: key } }) =>
                change(
                  index,
                  keys.find(({ id }) => id === key)?.type === "text" ? { key, operator: "=" } : { key },
                )
              }
            >
              {keys.map(({ id }) => (
                <option key={id}>{id}</option>
              ))}
            </select>
            <select
              className="field"
              aria-label="Operation"
              value={operator}
              onChange={({ target }) => change(index, { operator: target.value as Operator })}
            >
              {OPERATORS.map(([each, label]) => (
                <option key={each} value={each}>
                  {label}
                </option>
              ))}
            </select>
            <input
              className="field grow"
              aria-label="Value"
              placeholder={operator === "*=" ? "1.1 for 10% more" : ""}
              autoFocus
              spellCheck={false}
              value={value}
              onChange={({ target }) => change(index, { value: target.value })}
            />
            {assignments.length > 1 && (
              <button
                className="button quiet icon"
                aria-label={`Leave ${key} alone`}
                onClick={() => setAssignments(assignments.toSpliced(index, 1))}
              >
                <X />
              </button>
            )}
          </div>
        ))}
        <div className="row">
          <button
            className="button small"
            onClick={() =>
              setAssignments([
                ...assignments,
                { ...assignments[assignments.length - 1], key: nextKey(assignments) },
              ])
            }
          >
            <Plus /> Another key
          </button>
        </div>
      </div>
      {isComplete ? (
        <EditReview request={{ by: "assignment", rows, assignments }} />
      ) : (
        <Empty icon={PencilLine} title="Give a value">
          <p>
            It applies to every row that the filter leaves. You will see the changes here before they go into
            the draft.
          </p>
        </Empty>
      )}
    </SidePane>
  );
}
