import { SOUNDS, type SoundName, type Tone } from './tones.ts';

/** A fast replay would otherwise stack one sound into a buzz. */
const REPEAT_GAP_SECONDS = 0.07;
const SOFT_WAVE_GAIN = 0.16;
/** Square and sawtooth waves sound far louder at the same height. */
const HARSH_WAVE_GAIN = 0.05;
/** An exponential fade cannot reach zero. */
const INAUDIBLE_GAIN = 0.001;

let audio: AudioContext | undefined;
let muted = false;
const lastPlayedSeconds = new Map<SoundName, number>();

/** Browsers allow audio only from a gesture, and phones take it away again during a call. */
function wake(): void {
  try {
    audio ??= new AudioContext();
    if (audio.state !== 'running') audio.resume().catch(() => {});
  } catch {
    // Without audio the page is silent and otherwise the same.
  }
}

// A mouse's gesture counts when it goes down, a finger's when it lifts.
for (const gesture of ['keydown', 'pointerdown', 'pointerup']) addEventListener(gesture, wake, true);

export function setMuted(value: boolean): void {
  muted = value;
}

/** `volume` is from 0 to 1. */
export function playSound(name: SoundName, volume = 1): void {
  if (muted || !audio) return;
  const now = audio.currentTime;
  if (now - (lastPlayedSeconds.get(name) ?? -Infinity) < REPEAT_GAP_SECONDS) return;
  lastPlayedSeconds.set(name, now);
  for (const [type, fromHz, toHz, ms, afterMs = 0] of SOUNDS[name] as Tone[]) {
    const start = now + afterMs / 1000;
    const end = start + ms / 1000;
    const oscillator = new OscillatorNode(audio, { type });
    const envelope = new GainNode(audio);
    const peak = type === 'sine' || type === 'triangle' ? SOFT_WAVE_GAIN : HARSH_WAVE_GAIN;
    oscillator.frequency.setValueAtTime(fromHz, start).exponentialRampToValueAtTime(toHz, end);
    envelope.gain.setValueAtTime(peak * volume, start).exponentialRampToValueAtTime(INAUDIBLE_GAIN, end);
    oscillator.connect(envelope).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(end);
  }
}
