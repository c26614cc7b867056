// The page's one model, and the hooks by which components follow it.
import { createContext, useContext } from "react";
import { useStore } from "zustand";
import type { Overview } from "../../engine/files/overview.ts";
import type { PaintRequest } from "../../engine/previews/palettes.ts";
import type { CopyView } from "../../engine/views.ts";
import type { OperationName, ParamsOf, ResultOf } from "../../worker/protocol.ts";
import { browserPlatform } from "../bridge/browser.ts";
import type { CallOptions } from "../bridge/client.ts";
import type { Folder, Place } from "../model/folder.ts";
import { keptColours } from "../model/palette.ts";
import { startModel } from "../model/start.ts";
import type { State } from "../model/state.ts";
import { useAnswer, type Query } from "./use-answer.ts";

export const model = startModel(browserPlatform());

export function useModel<T>(select: (state: State) => T): T {
  return useStore(model.store, select);
}

export function useFolder<K extends keyof Folder>(key: K): Folder[K] {
  return useModel(({ folder }) => folder[key]);
}

export function usePlace<K extends keyof Place>(key: K): Place[K] {
  return useModel(({ folder }) => folder.place[key]);
}

export function usePreferences(): State["preferences"] {
  return useModel(({ preferences }) => preferences);
}

export const OverviewContext = createContext<Overview | undefined>(undefined);

/** What is open. Only for components inside the workspace, which waits for it. */
export function useOverview(): Overview {
  return useContext(OverviewContext) as Overview;
}

/** The parameters for an operation that paints this copy. */
export function usePaintRequest({ ref }: CopyView): PaintRequest {
  return { ref, kept: useModel(keptColours) };
}

/** Asks the worker, again whenever the parameters, the workspace or `version` change. No parameters, no question. */
export function useQuery<N extends OperationName>(
  name: N,
  params: ParamsOf<N> | undefined,
  version: string | number = 0,
): Query<ResultOf<N>> {
  const revision = useModel((state) => state.revision);
  const ask = (options: CallOptions): Promise<ResultOf<N>> =>
    model.call(name, params as ParamsOf<N>, options);
  return useAnswer(params && JSON.stringify([name, params]), ask, `${revision}:${version}`);
}
