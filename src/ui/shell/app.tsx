import type { ReactElement } from "react";
import { ErrorBoundary } from "../controls/placeholders.tsx";
import { useFolder, useModel } from "../controls/use-model.ts";
import { isStartPage } from "../model/history.ts";
import { StartPage } from "../views/start/start-page.tsx";
import { DropTarget } from "./drop-target.tsx";
import { MessageList } from "./message-list.tsx";
import { WorkspaceScreen } from "./workspace-screen.tsx";
import "./shell.css";

export function App(): ReactElement {
  const isAtStart = useModel(({ folder }) => isStartPage(folder));
  // What components hold for themselves goes with the folder too.
  const visit = useFolder("visit");
  return (
    <>
      <ErrorBoundary key={visit}>{isAtStart ? <StartPage /> : <WorkspaceScreen />}</ErrorBoundary>
      <MessageList />
      <DropTarget />
    </>
  );
}
