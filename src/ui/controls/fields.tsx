// Form controls that give their value, rather than an event.
import type { ComponentProps, ReactElement } from "react";

type Changing<Tag extends "input" | "select", T> = Omit<ComponentProps<Tag>, "onChange"> & {
  onChange: (value: T) => void;
};

export function Input({ className = "", onChange, ...input }: Changing<"input", string>): ReactElement {
  return (
    <input
      className={`field ${className}`}
      spellCheck={false}
      {...input}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function SearchField({
  label,
  ...input
}: Changing<"input", string> & { label: string }): ReactElement {
  return <Input type="search" aria-label={label} placeholder={label} {...input} />;
}

/** Its children are its label. It can also be a radio button. */
export function Checkbox({
  className = "",
  title,
  children,
  onChange,
  ...input
}: Changing<"input", boolean>): ReactElement {
  const box = (
    <input
      type="checkbox"
      className={children ? undefined : className}
      {...input}
      onChange={({ target }) => onChange(target.checked)}
    />
  );
  if (!children) return box;
  return (
    <label className={`choice ${className}`} title={title}>
      {box}
      {children}
    </label>
  );
}

interface SelectProps<T extends string | number> extends Changing<"select", NoInfer<T>> {
  value: T | undefined;
  /** Shown while its value is "". */
  placeholder?: string;
  /** They follow its children. */
  options: (readonly [value: string | number, label: string])[] | Partial<Record<NoInfer<T>, string>>;
}

export function Select<T extends string | number>(props: SelectProps<T>): ReactElement {
  const { className = "", options, placeholder, children, onChange, ...select } = props;
  const entries = Array.isArray(options) ? options : Object.entries(options as Record<string, string>);
  const valueOf = (text: string): T => (typeof select.value === "number" ? Number(text) : text) as T;
  return (
    <select
      className={`field ${className}`}
      {...select}
      onChange={({ target }) => onChange(valueOf(target.value))}
    >
      {placeholder && (
        <option value="" hidden>
          {placeholder}
        </option>
      )}
      {children}
      {entries.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

interface TextFieldProps extends ComponentProps<"input"> {
  value: string;
  onCommit: (value: string) => void;
}

/** Takes effect on Enter or on leaving it. Escape gives up, and a value that is not taken snaps back. */
export function TextField({ value, onCommit, className = "", ...input }: TextFieldProps): ReactElement {
  function commit(field: HTMLInputElement): void {
    const typed = field.value.trim();
    field.value = value;
    if (typed !== value) onCommit(typed);
  }
  return (
    <input
      className={`field ${className}`}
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
