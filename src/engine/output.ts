import { memorySink, type ByteSink } from "../bytes/source.ts";

/** A sink whose result can be handed to the user. */
export interface Output extends ByteSink {
  /** Only after `finish`. */
  toBlob(): Promise<Blob>;
}

/** `expectedSize` is about how much will be written. */
export type CreateOutput = (expectedSize: number) => Promise<Output>;

export function memoryOutput(): Promise<Output> {
  const sink = memorySink();
  return Promise.resolve({
    ...sink,
    async toBlob() {
      const written = await sink.finish();
      return new Blob([await written.read(0, written.size)]);
    },
  });
}
