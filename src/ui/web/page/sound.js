// The sounds of the game, made on the spot.

import { preferences } from "./prefs.js";

/** For each sound its notes: when, at what pitch, for how long and how loud. */
const SOUNDS = {
  move: [
    [0, 210, 0.07, 0.35],
    [0, 640, 0.03, 0.12],
  ],
  capture: [
    [0, 330, 0.05, 0.3],
    [0.045, 160, 0.1, 0.45],
    [0.045, 900, 0.03, 0.12],
  ],
  check: [
    [0, 210, 0.07, 0.3],
    [0.03, 880, 0.22, 0.1],
  ],
  end: [
    [0.1, 392, 0.5, 0.12],
    [0.24, 494, 0.5, 0.12],
    [0.38, 587, 0.7, 0.12],
  ],
  solved: [
    [0, 523, 0.18, 0.1],
    [0.09, 659, 0.18, 0.1],
    [0.18, 784, 0.4, 0.11],
  ],
  wrong: [
    [0, 196, 0.16, 0.15],
    [0.12, 165, 0.25, 0.15],
  ],
};
const REST_MS = 2000;

/** @type {AudioContext | undefined} */
let context;
let restTimer = 0;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (preferences().is_muted || document.hidden || !navigator.userActivation?.hasBeenActive) return;
  // Opening the sound card takes a moment, which the move must not wait for.
  setTimeout(() => {
    const audio = (context ??= new AudioContext());
    audio.resume();
    for (const [delay, pitch, length, volume] of SOUNDS[name]) {
      const [tone, gain, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
      tone.type = "triangle";
      tone.frequency.value = pitch;
      gain.gain.setValueAtTime(volume, start);
      gain.gain.exponentialRampToValueAtTime(0.001, start + length);
      tone.connect(gain).connect(audio.destination);
      tone.start(start);
      tone.stop(start + length);
    }
    // A running context keeps a processor busy.
    clearTimeout(restTimer);
    restTimer = setTimeout(() => audio.suspend(), REST_MS);
  }, 30);
}
