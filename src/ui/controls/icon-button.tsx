import type { LucideIcon } from "lucide-react";
import type { ButtonHTMLAttributes, ReactElement } from "react";

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, ...button }: Props): ReactElement {
  return (
    <button className="button quiet icon" aria-label={label} title={label} {...button}>
      <Icon />
    </button>
  );
}
