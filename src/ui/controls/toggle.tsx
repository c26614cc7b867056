import type { ReactElement, ReactNode } from "react";

interface Props {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: ReactNode;
}

export function Toggle({ isOn, onChange, children }: Props): ReactElement {
  return (
    <button className="button small" aria-pressed={isOn} onClick={() => onChange(!isOn)}>
      {children}
    </button>
  );
}
