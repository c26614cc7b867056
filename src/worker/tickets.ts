/** In a drop of more files than this, the loose ones are fetched after the tree is on screen. */
export const MANY_FILES = 5000;

/** What the page needs to find a file that it has not handed over yet. */
export type Ticket = [listing: number, index: number];

/** Undefined for one that the browser would not give. */
export type FetchFiles = (tickets: Ticket[]) => Promise<(File | undefined)[]>;
