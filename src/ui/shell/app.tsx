import { X } from "lucide-react";
import { useEffect, useRef, type ReactElement } from "react";
import { showControls } from "../../wording/escape.ts";
import { Button, IconButton } from "../controls/buttons.tsx";
import { Callout, Lines } from "../controls/callout.tsx";
import { ErrorBoundary } from "../controls/placeholders.tsx";
import { useFolder, useModel, model } from "../controls/use-model.ts";
import { isStartPage } from "../model/history.ts";
import { dismiss } from "../model/messages.ts";
import { StartPage } from "../views/start/start-page.tsx";
import { DropTarget } from "./drop-target.tsx";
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

/** Below the rest of the page, so that it covers nothing. */
function MessageList(): ReactElement {
  const messages = useModel((state) => state.messages);
  const list = useRef<HTMLElement>(null);
  const newest = messages.at(-1)?.id;
  useEffect(() => {
    list.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [newest]);
  return (
    <section ref={list} className="notices" aria-label="Messages" aria-live="polite">
      {messages.map(({ id, tone, text, details, actions }) => (
        <div key={id} className="notice">
          <Callout tone={tone}>
            <div className="row">
              <p>{showControls(text)}</p>
              {actions?.map(({ label, run }) => (
                <Button
                  key={label}
                  small
                  label={label}
                  onClick={() => {
                    dismiss(model, id);
                    run();
                  }}
                />
              ))}
            </div>
            {details && <Lines lines={details.map(showControls)} />}
          </Callout>
          <IconButton icon={X} label="Dismiss" className="dismiss" onClick={() => dismiss(model, id)} />
        </div>
      ))}
    </section>
  );
}
