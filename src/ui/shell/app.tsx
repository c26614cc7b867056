import type { ReactElement } from "react";
import { ErrorBoundary } from "../controls/error-boundary.tsx";
import { DropTarget } from "./drop-target.tsx";
import { StartPage } from "../views/start/start-page.tsx";
import { NoticeList } from "./notice-list.tsx";
import "./shell.css";
import { WorkspaceScreen } from "./workspace-screen.tsx";
import { useStore } from "../model/store.ts";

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
