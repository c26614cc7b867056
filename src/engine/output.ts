import { memorySink, type ByteSink } from "../bytes/source.ts";

/** Larger output should go elsewhere, if there is anywhere. */
export const MAX_IN_MEMORY_BYTES = 32 * 1024 * 1024;

/** A sink whose result can be handed to the user. */
export interface Output extends ByteSink {
  /** Only after `finish`. */
  toBlob(): Promise<Blob>;
}

/** `expectedSize` is about how much will be written. */
export type CreateOutput = (expectedSize: number) => Promise<Output>;

export function memoryOutput(expectedSize = 0): Promise<Output> {
  const sink = memorySink(Math.min(expectedSize, MAX_IN_MEMORY_BYTES));
  return Promise.resolve({
    ...sink,
    async toBlob() {
      const written = await sink.finish();
      return new Blob([await written.read(0, written.size)]);
    },
  });
}
