import { useCallback, useState, type RefCallback } from "react";

/** The size of the element that is given the ref. */
export function useSize(): [ref: RefCallback<HTMLElement>, size: { width: number; height: number }] {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const ref = useCallback((element: HTMLElement) => {
    const measure = (): void => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}
