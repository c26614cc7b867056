import { useEffect, useRef, useState, type ReactElement } from "react";
import { HpiError } from "../../../bytes/error.ts";
import type { FolderChange, MoveView, PlanView } from "../../../engine/manage/managing.ts";
import type { Progress } from "../../../jobs/job.ts";
import { DRAFT_ID } from "../../../layering/source.ts";
import { call } from "../../bridge/client.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Callout } from "../../controls/callout.tsx";
import "../../controls/dialog.css";
import { ProgressBar } from "../../controls/placeholders.tsx";
import { useScriptGate } from "../../controls/script-gate.tsx";
import { canReopen } from "../../bridge/folder-handles.ts";
import { reopenFolder } from "../../model/live-folders.ts";
import { describeProgress } from "../../controls/job-list.tsx";
import { gameDrops } from "../../model/drops.ts";
import { downloadSaved } from "../../model/saving.ts";
import { setState, useStore } from "../../model/store.ts";
import { useKnownFolders } from "../../model/known-folders.ts";
import { makeChange } from "../../model/changing.ts";
import "../archives/manage.css";
import { MoveList } from "../../controls/move-list.tsx";
import { PlanEffects } from "./plan-effects.tsx";

const VERBS: Record<FolderChange["kind"], string> = {
  install: "Install",
  applyWhatIfs: "Apply",
  switchToSet: "Switch",
  saveSet: "Save",
  deleteSet: "Delete",
  undo: "Undo",
};

interface Attempt {
  isRunning?: boolean;
  progress?: Progress;
  error?: Error;
}

export default function PlanDialog({ change }: { change: FolderChange }): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const [{ isRunning, progress, error }, setAttempt] = useState<Attempt>({});
  const query = useQuery("previewChange", isRunning ? undefined : { change });
  const plan = query.latest;
  const isOfDraft = change.kind === "install" && change.what.from === "draft";
  const scripts = useScriptGate(isOfDraft ? { kind: "sources", ids: [DRAFT_ID] } : undefined);
  const isReady = plan !== undefined && !query.isLoading && !isRunning && scripts.isOpen;
  const [firstBasis, setFirstBasis] = useState<string>();
  if (plan && firstBasis === undefined) setFirstBasis(plan.basis);
  const isStale = error instanceof HpiError && error.code === "source-changed";
  const problem = query.error ?? (isStale ? undefined : error);
  const isEmpty = plan?.moves.length === 0 && change.kind !== "undo";

  useEffect(() => dialog.current?.showModal(), []);

  function accept({ basis }: PlanView): void {
    setAttempt({ isRunning: true });
    makeChange(change, basis, {
      onProgress: (report) => setAttempt((now) => ({ ...now, progress: report })),
    }).then(
      () => setState({ planned: undefined }),
      (failure: unknown) => setAttempt({ error: failure as Error }),
    );
  }

  function saveNewFile({ to }: MoveView): void {
    call("saveNewFile", { change, to }).then(downloadSaved, (failure: unknown) =>
      setAttempt({ error: failure as Error }),
    );
  }

  return (
    <dialog
      ref={dialog}
      className="dialog plan"
      aria-labelledby="plan-title"
      onCancel={(event) => isRunning && event.preventDefault()}
      onClose={() => setState({ planned: undefined })}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady) accept(plan);
        }}
      >
        <h2 id="plan-title" className="title">
          {plan?.title ?? VERBS[change.kind]}
        </h2>
        <div className="stack dialog-body">
          {problem && <Callout tone="error">{problem.message}</Callout>}
          {plan && (isStale || plan.basis !== firstBasis) && (
            <Callout tone="warning">
              The folder has changed since the plan was made. This is the new plan.
            </Callout>
          )}
          {scripts.callout}
          {plan?.isReadOnly && !isEmpty && <ReadOnly />}
          {isEmpty && <p>Nothing needs to move.</p>}
          {plan && (
            <MoveList
              moves={plan.moves}
              onSave={plan.isReadOnly && scripts.isOpen ? saveNewFile : undefined}
            />
          )}
          {plan?.warnings.map((warning) => (
            <Callout key={warning} tone="warning">
              {warning}
            </Callout>
          ))}
          {plan && !isEmpty && !scripts.isHeld && <PlanEffects change={change} isPaused={!isReady} />}
        </div>
        <div className="row dialog-foot">
          <span className="grow muted" role="status">
            {isRunning || query.isLoading
              ? describeProgress(isRunning ? "Moving" : "Working it out", progress ?? query.progress)
              : plan?.isReadOnly === false && "Nothing is deleted, and History can undo it."}
          </span>
          {(isRunning ?? query.progress) && (
            <ProgressBar progress={progress ?? query.progress} label="Progress" />
          )}
          <button
            type="button"
            className="button"
            disabled={isRunning}
            onClick={() => dialog.current?.close()}
          >
            {plan?.isReadOnly ? "Close" : "Cancel"}
          </button>
          {!plan?.isReadOnly && (
            <button className="button primary" disabled={!isReady || isEmpty}>
              {VERBS[change.kind]}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}

function ReadOnly(): ReactElement {
  const { access, folder } = useStore(({ drops }) => gameDrops(drops)[0]);
  const known = useKnownFolders(({ folders }) => folders.find(({ id }) => id === folder?.id));
  return (
    <Callout tone="info">
      {access?.kind === "served" ? "The server was started without --write" : "This folder is only read"}, so
      these moves are for you to make.{" "}
      {!access && canReopen(known) ? (
        <button type="button" className="button small" onClick={() => reopenFolder(known.handle, true)}>
          Let HPI Explorer make them…
        </button>
      ) : (
        <>
          To have them made, run <code>hpi-explorer serve FOLDER --write</code>.
        </>
      )}
    </Callout>
  );
}
