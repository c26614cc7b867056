import { X } from "lucide-react";
import type { ReactElement } from "react";
import { Callout, Lines } from "../controls/callout.tsx";
import { dismiss } from "../state/notices.ts";
import { useStore } from "../state/store.ts";

export function NoticeList(): ReactElement {
  const notices = useStore((state) => state.notices);
  return (
    <section className="notices" aria-label="Messages" aria-live="polite">
      {notices.map(({ id, tone, text, details, action }) => (
        <div key={id} className="notice">
          <Callout tone={tone}>
            <p>{text}</p>
            {details && <Lines lines={details} />}
            {action && (
              <button
                className="button small"
                onClick={() => {
                  dismiss(id);
                  action.run();
                }}
              >
                {action.label}
              </button>
            )}
          </Callout>
          <button className="button quiet icon dismiss" aria-label="Dismiss" onClick={() => dismiss(id)}>
            <X />
          </button>
        </div>
      ))}
    </section>
  );
}
