import type { LucideIcon } from "lucide-react";
import { useRef, type ComponentProps, type ReactElement, type ReactNode } from "react";
import type { CopyView } from "../../engine/views.ts";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import { filesOfInput } from "../bridge/dropped-files.ts";
import { revealCopy } from "../model/navigation.ts";
import { model } from "./use-model.ts";

const LOOKS = ["primary", "quiet", "small", "large"] as const;

export interface ButtonProps
  extends Omit<ComponentProps<"button">, "children">, Partial<Record<(typeof LOOKS)[number], boolean>> {
  label: ReactNode;
  icon?: LucideIcon;
}

export function Button({
  label,
  icon: Icon,
  primary,
  quiet,
  small,
  large,
  className,
  ...button
}: ButtonProps): ReactElement {
  const looks = LOOKS.filter((look) => ({ primary, quiet, small, large })[look]);
  return (
    <button type="button" className={["button", ...looks, className].join(" ")} {...button}>
      {Icon && <Icon />}
      {label}
    </button>
  );
}

export function IconButton({
  label,
  className = "",
  ...button
}: ButtonProps & { label: string }): ReactElement {
  return (
    <Button quiet className={`icon ${className}`} label="" aria-label={label} title={label} {...button} />
  );
}

type ToggleProps = Omit<ButtonProps, "onChange"> & { isOn: boolean; onChange: (isOn: boolean) => void };

export function Toggle({ isOn, onChange, ...button }: ToggleProps): ReactElement {
  return <Button small aria-pressed={isOn} onClick={() => onChange(!isOn)} {...button} />;
}

export interface PickProps extends ButtonProps {
  picks: "folder" | "files" | "file";
  onPick: (files: DroppedFile[]) => unknown;
}

/** Opens the system's file or folder chooser. */
export function PickButton({ picks, onPick, ...button }: PickProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={picks !== "file"}
        {...(picks === "folder" && { webkitdirectory: "" })}
        onChange={({ currentTarget }) => {
          onPick(filesOfInput(currentTarget));
          // Or choosing the same thing again would raise no event.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** Leads somewhere else in the app. */
export function Link({ className = "", ...button }: ComponentProps<"button">): ReactElement {
  return <button type="button" role="link" className={`link ${className}`} {...button} />;
}

export function CopyLink({
  copy,
  line,
}: {
  copy: Pick<CopyView, "ref" | "path">;
  line?: number;
}): ReactElement {
  return (
    <Link onClick={() => revealCopy(model, copy, line)}>{line ? `${copy.path}:${line}` : copy.path}</Link>
  );
}
