import type { SearchStep } from "../../../engine/search/text-search.ts";
import { useAnswer, type Query } from "../../controls/use-answer.ts";
import { model, useModel } from "../../controls/use-model.ts";
import type { Place } from "../../model/folder.ts";

const MAX_MATCHES = 5000;
const START_AFTER_MS = 150;
const NOTHING_YET: SearchStep = { matches: [], skipped: [], next: 0, total: 0 };

/** The matches so far, which grow as the search goes on. */
export function useTextSearch(query: Place["textSearch"]): SearchStep & Query<SearchStep> {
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
