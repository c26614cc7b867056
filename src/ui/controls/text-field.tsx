import type { InputHTMLAttributes, ReactElement } from "react";

interface Props extends Omit<InputHTMLAttributes<HTMLInputElement>, "value"> {
  value: string;
  onCommit: (value: string) => void;
}

/** Takes effect on Enter or on leaving it. Escape gives up, and a value that is not taken snaps back. */
export function TextField({ value, onCommit, ...input }: Props): ReactElement {
  function commit(field: HTMLInputElement): void {
    const typed = field.value.trim();
    field.value = value;
    if (typed !== value) onCommit(typed);
  }
  return (
    <input
      className="field"
      spellCheck={false}
      {...input}
      ref={(field) => {
        if (!field || field.dataset.shown === value) return;
        field.value = field.dataset.shown = value;
      }}
      onBlur={({ currentTarget }) => commit(currentTarget)}
      onKeyDown={(event) => {
        const { key, currentTarget } = event;
        // In a form, Enter would also send that, with the old value.
        if (key === "Enter") event.preventDefault();
        if (key === "Enter") commit(currentTarget);
        if (key === "Escape") currentTarget.value = value;
      }}
    />
  );
}
