import { lazyPart } from "../lazy-part.tsx";

/** Shows a copy's contents, at a line if one is given. It fills a `.pane`. */
export const Preview = lazyPart(() => import("./chosen-viewer.tsx"));
