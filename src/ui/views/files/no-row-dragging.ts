// The build puts this in place of react-dnd, which react-arborist imports although our rows are never dragged.
// The real one is a tenth of the first load, registers every row, and swallows files dropped on the window.
import type { ReactNode } from "react";

const ignore = (): void => undefined;

export const HTML5Backend = ignore;
export const getEmptyImage = ignore;
export const DndProvider = ({ children }: { children: ReactNode }): ReactNode => children;
export const useDrag = (): unknown[] => [{}, ignore, ignore];
export const useDrop = (): unknown[] => [{}, ignore];
export const useDragLayer = (): object => ({ isDragging: false });
