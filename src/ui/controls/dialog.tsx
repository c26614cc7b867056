import { useId, useLayoutEffect, useRef, type ReactElement, type ReactNode } from "react";
import type { Progress } from "../../jobs/job.ts";
import { showDialog } from "../model/navigation.ts";
import { Button } from "./buttons.tsx";
import { ProgressBar } from "./placeholders.tsx";
import { model } from "./use-model.ts";
import "./dialog.css";

interface Props {
  title: string;
  className?: string;
  /** The main button. Without `onAccept` it is disabled. */
  verb?: string;
  onAccept?: () => void;
  /** The other button's. */
  closeLabel?: string;
  onClose?: () => void;
  /** While work is under way: what Cancel does in place of closing. False where it cannot be stopped. */
  onStop?: (() => void) | false;
  /** These go before the buttons. */
  foot?: ReactNode;
  status?: ReactNode;
  progress?: Progress;
  children: ReactNode;
}

export function Dialog(props: Props): ReactElement {
  const { title, className = "", verb, onAccept, onStop, foot, status, progress } = props;
  const { closeLabel = "Cancel", onClose = () => showDialog(model, undefined) } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  // Closed before it leaves the page, so that the focus goes back to where it was.
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`dialog ${className}`}
      aria-labelledby={id}
      onCancel={(event) => event.target === dialog.current && onStop === false && event.preventDefault()}
      onClose={() => dialog.current?.open === false && onClose()}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (onStop === undefined) onAccept?.();
        }}
      >
        <h2 id={id} className="title">
          {title}
        </h2>
        <div className="stack dialog-body">{props.children}</div>
        <div className="toolbar foot nowrap chrome dialog-foot">
          {foot}
          <span className="grow muted" role="status">
            {status}
          </span>
          {(onStop !== undefined || progress) && <ProgressBar progress={progress} label="Progress" />}
          <Button label={closeLabel} disabled={onStop === false} onClick={onStop || onClose} />
          {verb && <Button primary type="submit" label={verb} disabled={!onAccept || onStop !== undefined} />}
        </div>
      </form>
    </dialog>
  );
}
