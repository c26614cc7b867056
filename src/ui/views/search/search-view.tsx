import { SearchX, TextSearch } from "lucide-react";
import type { ReactElement } from "react";
import { groupBy } from "../../../collections/collections.ts";
import { countOf } from "../../../wording/format.ts";
import { Link } from "../../controls/buttons.tsx";
import { Callout, ListCallout } from "../../controls/callout.tsx";
import { Checkbox, Input, SearchField } from "../../controls/fields.tsx";
import { FileIcon } from "../../controls/file-icon.tsx";
import { useCapped } from "../../controls/lists.tsx";
import { Empty, ProgressBar } from "../../controls/placeholders.tsx";
import { model, usePlace } from "../../controls/use-model.ts";
import { revealCopy } from "../../model/navigation.ts";
import { describeDamage } from "../../model/saving.ts";
import { useTextSearch } from "./use-text-search.ts";
import "./search.css";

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
