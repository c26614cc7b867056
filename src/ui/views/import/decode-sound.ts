// Compressed sound, which only the browser can read.
import { HpiError } from "../../../bytes/error.ts";
import type { Bytes } from "../../../bytes/source.ts";
import { requireSoundLength, writeGameWav } from "../../../formats/wav/game-wav.ts";
import { EFFECT_FORMAT } from "../../../formats/wav/wav.ts";

/** Some browsers load nothing into a player until the user starts it. */
const PATIENCE_MS = 3000;

/** A player tells it without decoding. 0 where it does not. */
async function statedSeconds(file: Blob): Promise<number> {
  const [audio, url] = [new Audio(), URL.createObjectURL(file)];
  await new Promise((resolve) => {
    Object.assign(audio, { preload: "metadata", onloadedmetadata: resolve, onerror: resolve, src: url });
    setTimeout(resolve, PATIENCE_MS);
  });
  URL.revokeObjectURL(url);
  return Number.isFinite(audio.duration) ? audio.duration : 0;
}

export async function decodeToGameWav(file: Blob): Promise<Bytes> {
  requireSoundLength(await statedSeconds(file));
  const { sampleRate } = EFFECT_FORMAT;
  const sound = await new OfflineAudioContext(1, 1, sampleRate)
    .decodeAudioData(await file.arrayBuffer())
    .catch(() => {
      throw new HpiError("unsupported", "this browser cannot read it as a sound");
    });
  return writeGameWav(
    Array.from({ length: sound.numberOfChannels }, (_, channel) => sound.getChannelData(channel)),
    sampleRate,
  );
}
