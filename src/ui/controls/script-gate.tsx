import { useState, type ReactNode } from "react";
import type { Scope } from "../../engine/files/scope.ts";
import { useQuery } from "./use-query.ts";
import { Callout, Lines } from "./callout.tsx";
import { useUncompiledTyped } from "../model/typed-scripts.ts";

/** Holds an export or an install back while an edited script is not in it, until the user agrees to that. No scope, no question. */
export function useScriptGate(scope: Scope | undefined): {
  isOpen: boolean;
  isHeld: boolean;
  callout: ReactNode;
} {
  const typed = useUncompiledTyped();
  const { data, error, isLoading } = useQuery("uncompiledScripts", scope && { scope, typed });
  const [waived, setWaived] = useState<string>();
  const lines = error ? [`The scripts could not be checked: ${error.message}`] : (data ?? []);
  const isHeld = lines.length > 0 && waived !== lines.join();
  const callout = lines.length > 0 && (
    <Callout tone={isHeld ? "error" : "warning"}>
      {isHeld ? "Correct and compile these scripts first:" : "These edits will have no effect in the game:"}
      <Lines lines={lines} />
      {isHeld && (
        <button type="button" className="button small" onClick={() => setWaived(lines.join())}>
          Go on without these edits
        </button>
      )}
    </Callout>
  );
  return { isOpen: !scope || (!isLoading && !isHeld), isHeld, callout };
}
