import {
  ArrowLeftRight,
  FileArchive,
  Fingerprint as FingerprintIcon,
  FolderOpen,
  GitCompareArrows,
} from "lucide-react";
import type { ReactElement } from "react";
import type { DroppedFile } from "../../../worker/dropped-file.ts";
import { call } from "../../bridge/client.ts";
import { Empty } from "../../controls/placeholders.tsx";
import { PickButton } from "../../controls/pick-button.tsx";
import { runJob } from "../../model/jobs.ts";
import { downloadSaved } from "../../model/saving.ts";
import {
  chooseFiles,
  chooseSide,
  useCompareState,
  useSideOptions,
  type Half,
  type SideOption,
} from "../../model/compare-state.ts";
import "./compare.css";
import { Differences } from "./differences.tsx";

export default function CompareView(): ReactElement {
  const state = useCompareState();
  const options = useSideOptions();
  const optionOf = (...keys: (string | undefined)[]): SideOption | undefined =>
    keys.flatMap((key) => options.find((each) => each.key === key) ?? []).at(0);
  const [before, after] = [optionOf(state.before, "folder"), optionOf(state.after, "withDraft")];
  const canPatch = before && after && [before, after].every(({ form }) => form !== "fingerprint");
  // Against a whole folder, one archive would otherwise seem to remove nearly everything.
  const isPatch = Boolean(
    canPatch && (state.isPatch ?? (before.form === "folder" && after.form === "archive")),
  );
  const request = before && after && { before: before.ref, after: after.ref, isPatch };
  const saveFingerprint = (): void =>
    void runJob("Taking the fingerprint", async (options) =>
      downloadSaved(await call("saveFingerprint", {}, options)),
    );

  return (
    <>
      <div className="toolbar sides">
        <SidePicker half="before" chosen={before} options={options} />
        <button
          className="button quiet icon"
          aria-label="Swap the sides"
          title="Swap the sides"
          disabled={!request}
          onClick={() =>
            useCompareState.setState({ before: after?.key, after: before?.key, isPatch: undefined })
          }
        >
          <ArrowLeftRight />
        </button>
        <SidePicker half="after" chosen={after} options={options} />
        <button
          className="button quiet"
          title="Names and hashes of the folder on disk, for another player to compare with"
          disabled={!optionOf("folder")}
          onClick={saveFingerprint}
        >
          <FingerprintIcon /> Save my fingerprint
        </button>
      </div>
      {request ? (
        <Differences key={JSON.stringify(request)} request={request} canPatch={Boolean(canPatch)} />
      ) : (
        <Empty icon={GitCompareArrows} title="Choose what to compare with">
          <p>
            Drop a folder, an archive, a zip or a friend's fingerprint on the right half of the window. It is
            only compared, and not mounted.
          </p>
          <p>
            To find out why units are missing in a multiplayer game, save your fingerprint and swap it for
            your friend's. It holds names and hashes, and none of the files.
          </p>
        </Empty>
      )}
    </>
  );
}

function SidePicker({
  half,
  chosen,
  options,
}: {
  half: Half;
  chosen?: SideOption;
  options: SideOption[];
}): ReactElement {
  const label = half === "before" ? "First side" : "Second side";
  const pick = (files: DroppedFile[]): void => {
    if (files.length > 0) chooseFiles(half, () => Promise.resolve(files));
  };
  const optionsOf = (isSource: boolean): ReactElement[] =>
    options
      .filter(({ ref }) => (ref.kind === "source") === isSource)
      .map(({ key, label }) => (
        <option key={key} value={key}>
          {label}
        </option>
      ));
  return (
    <div className="side" role="group" aria-label={label}>
      <select
        className="field grow"
        aria-label={label}
        value={chosen?.key ?? ""}
        onChange={({ target }) => chooseSide(half, target.value)}
      >
        {!chosen && <option value="">Choose…</option>}
        {optionsOf(false)}
        <optgroup label="One archive alone">{optionsOf(true)}</optgroup>
      </select>
      <PickButton picks="folder" onPick={pick}>
        <FolderOpen /> Folder…
      </PickButton>
      <PickButton picks="files" title="An archive, a zip or a fingerprint" onPick={pick}>
        <FileArchive /> File…
      </PickButton>
    </div>
  );
}
