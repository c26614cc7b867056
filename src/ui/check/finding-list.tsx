import { ChevronDown, ChevronRight } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { GroupView } from "../../engine/operations/check.ts";
import { MoreButton, useCapped } from "../controls/capped.tsx";
import { useCheck } from "./check-state.ts";
import { CountTags, SeverityIcon } from "./severity.tsx";

/** Few enough that one loud archive does not push the others out of sight. */
const FIRST_ROWS = 12;
const MORE_ROWS = 200;
const MOST_OPEN_AT_FIRST = 20;

export function FindingList({ groups, chosenId }: { groups: GroupView[]; chosenId?: string }): ReactElement {
  const opened = useCheck((state) => state.opened);
  const [shown, more] = useCapped(groups);
  return (
    <section className="pane" aria-label="Findings">
      <div className="scroll">
        {shown.map((group, index) => (
          <Group
            key={group.title}
            group={group}
            isOpen={opened.get(group.title) ?? (!group.isStock && index < MOST_OPEN_AT_FIRST)}
            chosenId={chosenId}
          />
        ))}
        {more}
      </div>
    </section>
  );
}

function Group({
  group: { title, counts, findings },
  isOpen,
  chosenId,
}: {
  group: GroupView;
  isOpen: boolean;
  chosenId?: string;
}): ReactElement {
  const [count, setCount] = useState(() =>
    Math.max(FIRST_ROWS, Math.min(findings.findIndex(({ id }) => id === chosenId) + 1, MORE_ROWS)),
  );
  const toggle = (): void =>
    useCheck.setState(({ opened }) => ({ opened: new Map(opened).set(title, !isOpen) }));
  return (
    <div className="finding-group">
      <h3>
        <button aria-expanded={isOpen} onClick={toggle}>
          {isOpen ? <ChevronDown /> : <ChevronRight />}
          <span className="clip grow">{title}</span>
          <CountTags counts={counts} />
        </button>
      </h3>
      {isOpen && (
        <>
          <ul aria-label={title}>
            {findings.slice(0, count).map(({ id, severity, message, isFixable }) => (
              <li key={id}>
                <button
                  className="check-row"
                  aria-current={id === chosenId}
                  onClick={() => useCheck.setState({ chosenId: id })}
                >
                  <SeverityIcon severity={severity} />
                  <span className="grow">{message}</span>
                  {isFixable && <span className="tag accent">fixable</span>}
                </button>
              </li>
            ))}
          </ul>
          <MoreButton left={findings.length - count} onClick={() => setCount(count + MORE_ROWS)} />
        </>
      )}
    </div>
  );
}
