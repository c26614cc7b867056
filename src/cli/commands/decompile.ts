import { withoutExtension } from "../../bytes/paths.ts";
import { encodeText } from "../../bytes/text.ts";
import { readAsSource } from "../../engine/scripts/scripts.ts";
import type { Run } from "../command.ts";
import { convertFiles, findInputs, wholeFileProblem, type ConvertOptions } from "../convert-files.ts";

export const run: Run<ConvertOptions> = async ([operand], options, work) => {
  const inputs = await findInputs(operand, "cob", options, work);
  return convertFiles(inputs, options, work, async (file) => {
    const { text, notices } = await readAsSource(file, work);
    const path = withoutExtension(file.path) + (file.path.endsWith("B") ? ".BOS" : ".bos");
    return {
      output: { path, bytes: encodeText(text.replaceAll("\n", "\r\n")) },
      problems: notices.map((notice) => wholeFileProblem(inputs.root + file.path, "warning", notice)),
    };
  });
};
