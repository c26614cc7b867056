import { useEffect, useId, useRef, type ReactElement, type ReactNode } from "react";
import "./dialog.css";

interface Props {
  title: string;
  /** The main button. Without `onAccept` it is disabled. */
  verb?: string;
  onAccept?: () => void;
  onClose: () => void;
  /** Goes before the buttons. */
  foot?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, verb, onAccept, onClose, foot, children }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className="dialog" aria-labelledby={id} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onAccept?.();
        }}
      >
        <h2 id={id} className="title clip">
          {title}
        </h2>
        <div className="stack dialog-body">{children}</div>
        <div className="row dialog-foot">
          {foot}
          <span className="grow" />
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          {verb && (
            <button className="button primary" disabled={!onAccept}>
              {verb}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
