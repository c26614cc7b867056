import { useState, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Scope } from "../../engine/files/scope.ts";
import { isChangingDraft } from "../model/state.ts";
import { uncompiledPaths } from "../model/typed-scripts.ts";
import { Button } from "./buttons.tsx";
import { Callout, Lines } from "./callout.tsx";
import { useModel, useQuery } from "./use-model.ts";

/** Holds an export or an install back while an edited script is not in it, until the user agrees to that. No scope, no question. */
export function useScriptGate(scope: Scope | undefined): {
  isOpen: boolean;
  isHeld: boolean;
  callout: ReactNode;
} {
  const [typed, isChanging] = [useModel(useShallow(uncompiledPaths)), useModel(isChangingDraft)];
  const { data, error, isLoading } = useQuery("uncompiledScripts", scope && { scope, typed });
  const [waived, setWaived] = useState<unknown>();
  const lines = error ? [`The scripts could not be checked: ${error.message}`] : (data ?? []);
  const isHeld = lines.length > 0 && waived !== (error ?? data);
  const callout = lines.length > 0 && (
    <Callout tone={isHeld ? "error" : "warning"}>
      {isHeld ? "Correct and compile these scripts first:" : "These edits will have no effect in the game:"}
      <Lines lines={lines} />
      {isHeld && <Button small label="Go on without these edits" onClick={() => setWaived(error ?? data)} />}
    </Callout>
  );
  return { isOpen: !scope || (!isLoading && !isChanging && !isHeld), isHeld, callout };
}
