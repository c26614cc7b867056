import { X } from "lucide-react";
import { useEffect, useRef, type ReactElement } from "react";
import { showControls } from "../../wording/escape.ts";
import { Button, IconButton } from "../controls/buttons.tsx";
import { Callout, Lines } from "../controls/callout.tsx";
import { model, useModel } from "../controls/use-model.ts";
import { dismiss } from "../model/messages.ts";

/** Below the rest of the page, so that it covers nothing. */
export function MessageList(): ReactElement {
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
