import { ChevronDown, ChevronRight } from "lucide-react";
import { useState, type MouseEvent, type ReactElement } from "react";
import type { GroupView } from "../../../engine/check/check.ts";
import { countOf } from "../../../wording/format.ts";
import { MoreButton, useCapped } from "../../controls/lists.tsx";
import { model, useFolder } from "../../controls/use-model.ts";
import { ChoiceList } from "./choice-list.tsx";
import { CountTags, SeverityIcon } from "./severity.tsx";

/** Few enough that one loud archive does not push the others out of sight. */
const FIRST_ROWS = 12;
const MORE_ROWS = 200;
const MAX_OPEN_AT_FIRST = 20;

export function FindingList({ groups, chosenId }: { groups: GroupView[]; chosenId?: string }): ReactElement {
  const opened = useFolder("check").opened;
  const [shown, more] = useCapped(groups);

  return (
    <section className="pane" aria-label="Findings">
      <div className="scroll">
        {shown.map((group, index) => (
          <Group
            key={group.title}
            group={group}
            isOpen={
              opened.get(group.title) ??
              (!group.isStock &&
                !group.isDismissed &&
                index < MAX_OPEN_AT_FIRST &&
                group.findings.length > group.counts.note)
            }
            chosenId={chosenId}
          />
        ))}
        {more}
      </div>
    </section>
  );
}

interface GroupProps {
  group: GroupView;
  isOpen: boolean;
  chosenId?: string;
}

function Group({ group: { title, counts, findings }, isOpen, chosenId }: GroupProps): ReactElement {
  const chosenIndex = findings.findIndex(({ id }) => id === chosenId);
  // Notes come last, and wait behind "more" where there is something worse.
  const firstRows = Math.min(FIRST_ROWS, findings.length - counts.note || FIRST_ROWS);
  const [asked, setCount] = useState(Math.min(chosenIndex + 1, MORE_ROWS));
  const count = Math.max(firstRows, asked);
  const left = findings.length - count;
  const toggle = (event: MouseEvent): void => {
    event.preventDefault();
    model.change("check", { opened: new Map(model.folder.check.opened).set(title, !isOpen) });
  };
  return (
    <details className="finding-group" open={isOpen}>
      <summary onClick={toggle}>
        {isOpen ? <ChevronDown /> : <ChevronRight />}
        <h3 className="clip grow">{title}</h3>
        <CountTags counts={counts} />
      </summary>
      {isOpen && (
        <>
          <ChoiceList
            label={title}
            items={findings.slice(0, count)}
            chosenIndex={chosenIndex}
            onChoose={({ id }) => model.change("check", { chosenId: id })}
          >
            {({ severity, message, isFixable, optionalFix }) => (
              <>
                <SeverityIcon severity={severity} />
                <span className="grow">{message}</span>
                {isFixable && <span className="tag accent">fixable</span>}
                {optionalFix && !isFixable && <span className="tag">optional fix</span>}
              </>
            )}
          </ChoiceList>
          <MoreButton
            left={left}
            label={left === counts.note && left <= MORE_ROWS ? `Show ${countOf(left, "note")}` : undefined}
            onClick={() => setCount(count + MORE_ROWS)}
          />
        </>
      )}
    </details>
  );
}
