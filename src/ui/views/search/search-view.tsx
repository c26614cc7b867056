import { SearchX, TextSearch } from "lucide-react";
import type { ReactElement } from "react";
import { groupBy } from "../../../collections/collections.ts";
import type { SearchStep } from "../../../engine/search/text-search.ts";
import { countOf } from "../../../wording/format.ts";
import { Link } from "../../controls/buttons.tsx";
import { Callout, ListCallout } from "../../controls/callout.tsx";
import { Checkbox, Input, SearchField } from "../../controls/fields.tsx";
import { FileIcon } from "../../controls/file-icon.tsx";
import { useCapped } from "../../controls/lists.tsx";
import { Empty, ProgressBar } from "../../controls/placeholders.tsx";
import { useAnswer, type Query } from "../../controls/use-answer.ts";
import { model, usePlace, useModel } from "../../controls/use-model.ts";
import type { Place } from "../../model/folder.ts";
import { revealCopy } from "../../model/navigation.ts";
import { describeDamage } from "../../model/saving.ts";
import "./search.css";

const MAX_MATCHES = 5000;
const START_AFTER_MS = 150;
const NOTHING_YET: SearchStep = { matches: [], skipped: [], next: 0, total: 0 };

const SWITCHES = [
  ["wholeWord", "Whole word"],
  ["regex", "Regular expression"],
] as const;

export function SearchView(): ReactElement {
  const query = usePlace("textSearch");
  const change = (changes: Partial<typeof query>): void => model.go({ textSearch: { ...query, ...changes } });
  const { text, fileQuery = "" } = query;
  const { matches, skipped, next, total, isLoading, error } = useTextSearch(query);
  const files = [...groupBy(matches, ({ copy }) => copy.path).values()];
  const [shown, more] = useCapped(files);
  const stoppedEarly = !isLoading && next < total ? ". There are more: narrow the search to see them" : "";

  return (
    <div className="pane">
      <div className="toolbar">
        <SearchField
          className="text-search"
          label="Text to find"
          placeholder="Text to find in the winning files"
          autoFocus
          value={text}
          onChange={(text) => change({ text })}
        />
        <Input
          className="text-search-paths"
          aria-label="Only in these files"
          placeholder="In files, such as units or .fbi"
          value={fileQuery}
          onChange={(text) => change({ fileQuery: text })}
        />
        {SWITCHES.map(([key, label]) => (
          <Checkbox key={key} checked={query[key] ?? false} onChange={(isOn) => change({ [key]: isOn })}>
            {label}
          </Checkbox>
        ))}
        {isLoading && <ProgressBar label="Searching" progress={{ label: "Searching", done: next, total }} />}
        <span className="muted" role="status">
          {matches.length > 0 &&
            `${countOf(matches.length, "line")} in ${countOf(files.length, "file")}${stoppedEarly}`}
        </span>
      </div>
      {error && <Callout tone="error">{error.message}</Callout>}
      <ListCallout noun="file" lines={skipped.map(describeDamage)}>
        could not be searched completely:
      </ListCallout>
      {!text.trim() && (
        <Empty icon={TextSearch} title="Find text inside files">
          Searches every winning TDF, FBI, OTA, GUI, script and text file, ignoring case.
        </Empty>
      )}
      {text.trim() && !isLoading && !error && matches.length === 0 && (
        <Empty
          icon={SearchX}
          title={
            total === 0 && fileQuery.trim()
              ? `No text file matches "${fileQuery.trim()}"`
              : `Not found in ${countOf(total, "text file")}`
          }
        />
      )}
      {matches.length > 0 && (
        <div className="scroll found">
          {shown.map((lines) => (
            <div key={lines[0].copy.path}>
              <h2 className="row">
                <FileIcon path={lines[0].copy.path} /> {lines[0].copy.path}{" "}
                <span className="tag">{lines[0].copy.sourceName}</span>
              </h2>
              {lines.map(({ copy, line, before, match, after }) => (
                <Link key={line} className="plain clip item" onClick={() => revealCopy(model, copy, line)}>
                  <span className="number muted">{line}</span> {before}
                  <mark>{match}</mark>
                  {after}
                </Link>
              ))}
            </div>
          ))}
          {more}
        </div>
      )}
    </div>
  );
}

/** The matches so far, which grow as the search goes on. */
function useTextSearch(query: Place["textSearch"]): SearchStep & Query<SearchStep> {
  const revision = useModel((state) => state.revision);
  const question = query.text.trim() ? JSON.stringify([revision, query]) : undefined;
  const search = useAnswer<SearchStep>(question, async ({ signal }, show) => {
    await new Promise((resolve) => setTimeout(resolve, START_AFTER_MS));
    for (let sofar = NOTHING_YET; ;) {
      const step = await model.call("searchText", { ...query, start: sofar.next }, { signal });
      sofar = {
        ...step,
        matches: sofar.matches.concat(step.matches),
        skipped: sofar.skipped.concat(step.skipped),
      };
      if (step.next >= step.total || sofar.matches.length >= MAX_MATCHES) return sofar;
      show(sofar);
    }
  });
  return { ...search, ...(search.data ?? NOTHING_YET) };
}
