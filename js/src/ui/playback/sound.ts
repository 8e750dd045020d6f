/** The table's sounds, synthesised so that the bundle carries no audio. */
import type { Beat } from "../board/cursor";

/** All tables share one audio context, since browsers allow only a few. */
let shared: AudioContext | undefined;

function envelope(audio: AudioContext, start: number, seconds: number, volume: number): GainNode {
  const gain = audio.createGain();
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + Math.min(0.012, seconds / 8));
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  gain.connect(audio.destination);
  return gain;
}

/** Plays the sound of a card on cloth: a burst of filtered noise. */
function brush(audio: AudioContext, seconds: number, hertz: number, delay = 0): void {
  const start = audio.currentTime + delay;
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz });
  source.connect(filter).connect(envelope(audio, start, seconds, 0.35));
  source.start(start);
}

/** Plays notes in turn, given in semitones from the A above middle C. */
function chime(audio: AudioContext, semitones: number[], gap: number): void {
  semitones.forEach((semitone, index) => {
    const start = audio.currentTime + index * gap;
    const frequency = 440 * 2 ** (semitone / 12);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    tone.connect(envelope(audio, start, 0.9, 0.14));
    tone.start(start);
    tone.stop(start + 0.9);
  });
}

const SOUNDS = {
  deal: (audio) => {
    for (let card = 0; card < 9; card++) brush(audio, 0.06, 2600, card * 0.05);
  },
  exchange: (audio) => brush(audio, 0.3, 1800),
  play: (audio) => brush(audio, 0.09, 2200),
  claim: (audio) => brush(audio, 0.3, 2200),
  sweep: (audio) => brush(audio, 0.35, 900),
  broken: (audio) => chime(audio, [19, 13], 0.07),
  big: (audio) => chime(audio, [-12, -13, -21], 0.17),
  moon: (audio) => chime(audio, [3, 7, 10, 14, 17, 22], 0.14),
  final: (audio) => chime(audio, [-2, 3, 7, 10], 0.12),
} satisfies Record<string, (audio: AudioContext) => void>;

export function sound(event: Beat | "broken"): void {
  if (!(event in SOUNDS)) return;
  shared ??= new AudioContext();
  // Until the page has been clicked the context is suspended, and would save sounds for later.
  if (shared.state === "suspended") void shared.resume();
  else SOUNDS[event as keyof typeof SOUNDS](shared);
}
