import { useEffect, useState } from "react";
import type { FileFilter } from "../../engine/file-filter.ts";
import { useStore } from "./store.ts";

const TYPING_PAUSE_MS = 300;

/** The filter, but with its query held back until the typing pauses, so that the tree is answered first. */
export function useSettledFilter(): FileFilter {
  const filter = useStore((state) => state.filter);
  const [query, setQuery] = useState(filter.query);
  useEffect(() => {
    const timer = setTimeout(() => setQuery(filter.query), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [filter.query]);
  // Leaving a search is no typing, and may come with a new selection that the old query would empty.
  if (filter.query === "" && query !== "") setQuery("");
  return { ...filter, query };
}
