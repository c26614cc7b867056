import { useCallback, useState, type RefCallback } from "react";
import type { Size } from "../../formats/picture.ts";

/** The size of the element that is given the ref. */
export function useSize(): [ref: RefCallback<HTMLElement>, size: Size] {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const ref = useCallback((element: HTMLElement) => {
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = element;
      // An observer reports the first size again, and a new object would have canvases drawn twice.
      setSize((known) => (known.width === width && known.height === height ? known : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}
