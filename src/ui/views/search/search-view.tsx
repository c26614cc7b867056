import { SearchX, TextSearch } from "lucide-react";
import type { ReactElement } from "react";
import { groupBy } from "../../../collections/collections.ts";
import { countOf } from "../../../wording/format.ts";
import { Callout, Lines } from "../../controls/callout.tsx";
import { useCapped } from "../../controls/capped.tsx";
import { FileIcon } from "../../controls/file-icon.tsx";
import { Link } from "../../controls/link.tsx";
import { Empty, ProgressBar } from "../../controls/placeholders.tsx";
import { revealCopy } from "../../model/navigation.ts";
import { describeDamage } from "../../model/saving.ts";
import { setState, useStore } from "../../model/store.ts";
import "./search.css";
import { useTextSearch } from "./use-text-search.ts";

const SWITCHES = [
  ["wholeWord", "Whole word"],
  ["regex", "Regular expression"],
] as const;

export default function SearchView(): ReactElement {
  const query = useStore((state) => state.textSearch);
  const change = (changes: Partial<typeof query>): void => setState({ textSearch: { ...query, ...changes } });
  const { text, fileQuery = "" } = query;
  const { matches, skipped, next, total, isRunning, error } = useTextSearch(query);
  const files = [...groupBy(matches, ({ copy }) => copy.path).values()];
  const [shown, more] = useCapped(files);
  const stoppedEarly = !isRunning && next < total ? ", and more: narrow the search to see them" : "";

  return (
    <div className="pane">
      <div className="toolbar">
        <input
          type="search"
          className="field text-search"
          aria-label="Text to find"
          placeholder="Text to find in the winning files"
          autoFocus
          spellCheck={false}
          value={text}
          onChange={({ target }) => change({ text: target.value })}
        />
        <input
          className="field text-search-paths"
          aria-label="Only in these files"
          placeholder="In files, such as units or .fbi"
          spellCheck={false}
          value={fileQuery}
          onChange={({ target }) => change({ fileQuery: target.value })}
        />
        {SWITCHES.map(([key, label]) => (
          <label key={key} className="choice">
            <input
              type="checkbox"
              checked={query[key] ?? false}
              onChange={({ target }) => change({ [key]: target.checked })}
            />
            {label}
          </label>
        ))}
        {isRunning && <ProgressBar label="Searching" progress={{ label: "Searching", done: next, total }} />}
        <span className="muted" role="status">
          {matches.length > 0 &&
            `${countOf(matches.length, "line")} in ${countOf(files.length, "file")}${stoppedEarly}`}
        </span>
      </div>
      {error && <Callout tone="error">{error.message}</Callout>}
      {skipped.length > 0 && (
        <Callout tone="warning">
          {countOf(skipped.length, "file")} could not be searched whole:
          <Lines lines={skipped.map(describeDamage)} />
        </Callout>
      )}
      {!text.trim() && (
        <Empty icon={TextSearch} title="Find text inside files">
          <p>Searches every winning TDF, FBI, OTA, GUI, script and text file, ignoring case.</p>
        </Empty>
      )}
      {text.trim() && !isRunning && !error && matches.length === 0 && (
        <Empty
          icon={SearchX}
          title={
            total === 0 && fileQuery.trim()
              ? `No text file matches "${fileQuery.trim()}"`
              : `None of ${countOf(total, "text file")} has it`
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
                <Link key={line} className="plain clip" onClick={() => revealCopy(copy, line)}>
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
