/** Lets the screen fill before background work starts. */
export const BACKGROUND_AFTER_MS = 600;
