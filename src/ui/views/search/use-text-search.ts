import { useEffect, useState } from "react";
import type { SearchStep } from "../../../engine/search/text-search.ts";
import { call } from "../../bridge/client.ts";
import { useStore, type State } from "../../model/store.ts";

const MAX_MATCHES = 5000;
const START_AFTER_MS = 150;

export interface TextSearch extends SearchStep {
  isRunning: boolean;
  error?: Error;
}

const EMPTY_SEARCH: SearchStep = { matches: [], skipped: [], next: 0, total: 0 };

/** The matches so far, which grow as the search goes on. */
export function useTextSearch({ text, wholeWord, regex, fileQuery }: State["textSearch"]): TextSearch {
  const revision = useStore((state) => state.revision);
  const asking = JSON.stringify([revision, text, wholeWord, regex, fileQuery]);
  const [found, setFound] = useState<TextSearch & { asking: string }>();

  useEffect(() => {
    if (!text.trim()) return;
    const controller = new AbortController();
    async function search(): Promise<void> {
      for (let sofar = EMPTY_SEARCH, isRunning = true; isRunning;) {
        const step = await call(
          "searchText",
          { text, wholeWord, regex, fileQuery, start: sofar.next },
          { signal: controller.signal },
        );
        sofar = {
          ...step,
          matches: sofar.matches.concat(step.matches),
          skipped: sofar.skipped.concat(step.skipped),
        };
        isRunning = step.next < step.total && sofar.matches.length < MAX_MATCHES;
        if (!controller.signal.aborted) setFound({ ...sofar, isRunning, asking });
      }
    }
    const timer = setTimeout(() => {
      search().catch((error: unknown) => {
        if (!controller.signal.aborted)
          setFound({ ...EMPTY_SEARCH, isRunning: false, error: error as Error, asking });
      });
    }, START_AFTER_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [text, wholeWord, regex, fileQuery, asking]);

  return found?.asking === asking ? found : { ...EMPTY_SEARCH, isRunning: text.trim() !== "" };
}
