import type { ButtonHTMLAttributes, ReactElement } from "react";
import type { CopyView } from "../../engine/views.ts";
import { revealCopy } from "../model/navigation.ts";

/** Leads somewhere else in the app. */
export function Link({ className = "", ...button }: ButtonHTMLAttributes<HTMLButtonElement>): ReactElement {
  return <button type="button" role="link" className={`link ${className}`} {...button} />;
}

export function CopyLink({
  copy,
  line,
}: {
  copy: Pick<CopyView, "ref" | "path">;
  line?: number;
}): ReactElement {
  return <Link onClick={() => revealCopy(copy, line)}>{line ? `${copy.path}:${line}` : copy.path}</Link>;
}
