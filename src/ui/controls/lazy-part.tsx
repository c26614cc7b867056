import { useEffect, useState, type ComponentType, type ReactNode } from "react";
import { Pending } from "./placeholders.tsx";

/**
 * A component whose code is loaded when it is first shown. Not `React.lazy`, whose fallback stays for 300 ms however
 * soon the code comes. A failed load goes to the nearest error boundary.
 */
export function lazyPart<P extends object>(
  load: () => Promise<{ default: ComponentType<P> }>,
  meanwhile: ReactNode = <Pending />,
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
    return module ? <module.default {...props} /> : meanwhile;
  };
}
