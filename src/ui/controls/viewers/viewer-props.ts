import type { CopyView } from "../../../engine/views.ts";

export interface ViewerProps {
  copy: CopyView;
  line?: number;
}
