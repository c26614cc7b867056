import { useEffect, useMemo, useRef, useState, type ReactElement } from "react";
import type { SoundView } from "../../../engine/previews/art-previews.ts";
import { formatNumber } from "../../../wording/format.ts";
import { Callout } from "../callout.tsx";
import { useQuery } from "../use-model.ts";
import { HexFallback } from "./hex-viewer.tsx";
import { Foot, SaveButton, type ViewerProps } from "./viewer-parts.tsx";

const CONTAINERS = { riff: "RIFF", digi: "DIGI", headerless: "No header: the game's default format" };

export default function SoundViewer({ copy }: ViewerProps): ReactElement {
  const { data, error } = useQuery("sound", { ref: copy.ref });
  if (!data) return <HexFallback copy={copy} error={error} />;
  const { container, channels, sampleRate, bitsPerSample, seconds, cutShort, wav } = data;
  const layout = ["mono", "stereo"].at(channels - 1) ?? `${channels} channels`;
  const format = `${formatNumber(sampleRate)} Hz, ${bitsPerSample}-bit, ${layout}`;
  return (
    <>
      {cutShort && (
        <Callout tone="warning">This sound is cut short: it has fewer samples than its header says.</Callout>
      )}
      <Player sound={data} path={copy.path} />
      <Foot facts={[`${seconds.toFixed(2)} s`, format, CONTAINERS[container]]}>
        <span className="grow" />
        <SaveButton copy={copy} ending=".wav" make={() => wav} />
      </Foot>
    </>
  );
}

function Player({ sound: { wav, peaks, seconds }, path }: { sound: SoundView; path: string }): ReactElement {
  const audio = useRef<HTMLAudioElement>(null);
  const [isPlaying, setIsPlaying] = useState(false);
  const [isRefused, setIsRefused] = useState(false);
  const [time, setTime] = useState(0);
  const outline = useMemo(() => outlineOf(peaks), [peaks]);

  useEffect(() => {
    const url = URL.createObjectURL(wav);
    (audio.current as HTMLAudioElement).src = url;
    return () => URL.revokeObjectURL(url);
  }, [wav]);

  // The element reports its time only a few times a second, and most effects are shorter than that.
  useEffect(() => {
    if (!isPlaying) return;
    let request = requestAnimationFrame(function follow() {
      setTime(audio.current?.currentTime ?? 0);
      request = requestAnimationFrame(follow);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying]);

  const slices = peaks.length / 2;
  const played = (time / seconds) * slices || 0;
  return (
    <div className="player fill padded stack">
      <svg
        className="box"
        role="img"
        aria-label={`Waveform of ${path}`}
        viewBox={`0 -1 ${slices} 2`}
        preserveAspectRatio="none"
        onClick={({ clientX, currentTarget }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          (audio.current as HTMLAudioElement).currentTime = ((clientX - left) / width) * seconds;
        }}
      >
        <rect y={-1} width={played} height={2} />
        <polygon points={outline} />
        <line x1={played} x2={played} y1={-1} y2={1} />
      </svg>
      <audio
        ref={audio}
        controls
        controlsList="nodownload"
        aria-label={`Player of ${path}`}
        onPlay={() => setIsPlaying(true)}
        onPause={() => setIsPlaying(false)}
        onTimeUpdate={({ currentTarget }) => setTime(currentTarget.currentTime)}
        onError={() => setIsRefused(true)}
      />
      {isRefused && (
        <Callout tone="warning">The browser cannot play this sound. It can still be saved.</Callout>
      )}
    </div>
  );
}

/** Along the highs, and back along the lows. */
function outlineOf(peaks: Float32Array): string {
  const edge = (side: number): string[] =>
    Array.from(
      { length: peaks.length / 2 },
      (_, slice) => `${slice},${(-peaks[slice * 2 + side]).toFixed(3)}`,
    );
  return [...edge(1), ...edge(0).reverse()].join(" ");
}
