// What stands in for something that is absent, on its way, or broken.
import type { LucideIcon } from "lucide-react";
import {
  Component,
  useContext,
  useEffect,
  useState,
  type ComponentType,
  type ReactElement,
  type ReactNode,
} from "react";
import type { Progress } from "../../jobs/job.ts";
import { formatNumber } from "../../wording/format.ts";
import { Callout } from "./callout.tsx";
import { OverviewContext } from "./use-model.ts";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, children }: EmptyProps): ReactElement {
  return (
    <div className="empty centered">
      <Icon size={36} strokeWidth={1.4} />
      <strong>{title}</strong>
      {children && <div className="stack">{children}</div>}
    </div>
  );
}

export function ProgressBar({ progress, label }: { progress?: Progress; label: string }): ReactElement {
  return <progress aria-label={label} value={progress?.total ? progress.done / progress.total : undefined} />;
}

/** Stands in for the answer to a query: its progress, or why it failed. */
export function Pending({ error, progress }: { error?: Error; progress?: Progress }): ReactElement {
  const lacksSizes = useContext(OverviewContext)?.lacksSizes;
  if (error) return <Callout tone="error">{error.message}</Callout>;
  const label = progress?.label ?? (lacksSizes ? "Opening files" : "Loading");
  return (
    <div className="empty centered late">
      <ProgressBar progress={progress} label={label} />
      {label}…
    </div>
  );
}

export function describeProgress(title: string, progress?: Progress): string {
  if (!progress) return `${title}…`;
  const { label, done, total } = progress;
  return `${label}: ${total > 0 ? `${Math.floor((100 * done) / total)}%` : formatNumber(done)}`;
}

/** Keeps a fault in one part of the screen from blanking the rest. A new `key` tries again. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? (
      <Callout tone="error">This could not be shown: {error.message}</Callout>
    ) : (
      this.props.children
    );
  }
}

/**
 * A component whose code is loaded when it is first shown. Not `React.lazy`, whose fallback stays for 300 ms however
 * soon the code comes. A failed load goes to the nearest error boundary.
 */
export function lazyPart<P extends object>(
  load: () => Promise<{ default: ComponentType<P> }>,
): ComponentType<P> {
  let loaded: Awaited<ReturnType<typeof load>> | undefined;
  return function LazyPart(props: P): ReactNode {
    const [module, setModule] = useState(loaded);
    useEffect(() => {
      if (module) return;
      load().then(
        (found) => setModule((loaded = found)),
        (error: unknown) =>
          setModule(() => {
            throw error;
          }),
      );
    }, [module]);
    return module ? <module.default {...props} /> : <Pending />;
  };
}
