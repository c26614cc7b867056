import { DIALECTS } from "../../formats/bos/dialects.ts";

/** Apart from the compiler, which `--help` need not load. */
export const DIALECT_NAMES = Object.keys(DIALECTS);
