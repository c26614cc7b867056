import type { ReactElement } from "react";
import { ErrorBoundary } from "./controls/error-boundary.tsx";
import { DropTarget } from "./open/drop-target.tsx";
import { StartPage } from "./open/start-page.tsx";
import { NoticeList } from "./shell/notice-list.tsx";
import "./shell/shell.css";
import { WorkspaceScreen } from "./shell/workspace-screen.tsx";
import { useStore } from "./state/store.ts";

export function App(): ReactElement {
  const hasStarted = useStore(({ drops, view }) => drops.length > 0 || view !== "files");
  return (
    <>
      <ErrorBoundary>{hasStarted ? <WorkspaceScreen /> : <StartPage />}</ErrorBoundary>
      <NoticeList />
      <DropTarget />
    </>
  );
}
