import { X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { IconButton } from "./buttons.tsx";

interface Props {
  label: string;
  title?: string;
  icon?: ReactNode;
  /** Goes after the title. */
  head?: ReactNode;
  onClose?: () => void;
  className?: string;
  children: ReactNode;
}

export function TitledPane({
  label,
  title = label,
  icon,
  head,
  onClose,
  className = "",
  children,
}: Props): ReactElement {
  return (
    <section className={`pane ${className}`} aria-label={label}>
      <div className="toolbar nowrap file-head">
        {icon}
        <h2 className="clip grow">{title}</h2>
        {head}
        {onClose && <IconButton icon={X} label="Close" onClick={onClose} />}
      </div>
      {children}
    </section>
  );
}
