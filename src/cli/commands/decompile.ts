import { decompilerFor } from "../../engine/scripts/convert-scripts.ts";
import type { Run } from "../command.ts";
import { convertFiles, findInputs, type ConvertOptions } from "../convert-files.ts";

export const run: Run<ConvertOptions> = async ([operand], options, work) => {
  const inputs = await findInputs(operand, "cob", options, work);
  return convertFiles(inputs, options, work, decompilerFor(inputs, work));
};
