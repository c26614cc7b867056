import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { foldCase } from "../../bytes/letter-case.ts";
import { getOrCreate } from "../../collections/collections.ts";

/** Values by section and key, both in lower case. */
export type Ini = Map<string, Map<string, string>>;

/** As Windows reads one: case and quotes do not matter, and the first of two keys counts. ";" starts a comment anywhere. */
export function parseIni(bytes: Uint8Array): Ini {
  const ini: Ini = new Map();
  let section = new Map<string, string>();
  for (const whole of legacyHookDecode(bytes, "windows-1252").split(/[\r\n\0]+/)) {
    const [line] = whole.split(";");
    const [name, equals] = [/^[^[=]*\[([^\]]*)\]/.exec(line)?.[1], line.indexOf("=")];
    if (name !== undefined)
      section = getOrCreate(ini, foldCase(name.trim()), () => new Map<string, string>());
    else if (equals > 0)
      getOrCreate(section, foldCase(line.slice(0, equals).trim()), () =>
        line
          .slice(equals + 1)
          .trim()
          .replace(/^(["'])(.*)\1$/, "$2"),
      );
  }
  return ini;
}
