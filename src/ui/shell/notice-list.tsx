import { X } from "lucide-react";
import { useEffect, useRef, type ReactElement } from "react";
import { showControls } from "../../wording/escape.ts";
import { Callout, Lines } from "../controls/callout.tsx";
import { dismiss } from "../model/notices.ts";
import { useStore } from "../model/store.ts";

/** Below the rest of the page, so that it covers nothing. */
export function NoticeList(): ReactElement {
  const notices = useStore((state) => state.notices);
  const list = useRef<HTMLElement>(null);
  const newest = notices.at(-1)?.id;
  useEffect(() => {
    list.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [newest]);
  return (
    <section ref={list} className="notices" aria-label="Messages" aria-live="polite">
      {notices.map(({ id, tone, text, details, actions }) => (
        <div key={id} className="notice">
          <Callout tone={tone}>
            <div className="row">
              <p>{showControls(text)}</p>
              {actions?.map(({ label, run }) => (
                <button
                  key={label}
                  className="button small"
                  onClick={() => {
                    dismiss(id);
                    run();
                  }}
                >
                  {label}
                </button>
              ))}
            </div>
            {details && <Lines lines={details.map(showControls)} />}
          </Callout>
          <button className="button quiet icon dismiss" aria-label="Dismiss" onClick={() => dismiss(id)}>
            <X />
          </button>
        </div>
      ))}
    </section>
  );
}
