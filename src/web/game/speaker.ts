import type { Sound } from "../../games/apples/screen.js";
import { element } from "../element.js";
import { STORAGE_PREFIX } from "./browser-store.js";

interface Tune {
  readonly wave: OscillatorType;
  readonly hertz: readonly number[];
  readonly noteSeconds: number;
  readonly volume: number;
}

const TUNES: Record<Sound, Tune> = {
  step: { wave: "sine", hertz: [520], noteSeconds: 0.04, volume: 0.04 },
  push: { wave: "triangle", hertz: [150, 130], noteSeconds: 0.06, volume: 0.25 },
  store: { wave: "triangle", hertz: [523, 784], noteSeconds: 0.11, volume: 0.2 },
  cheese: { wave: "sine", hertz: [1175, 1568, 1319], noteSeconds: 0.05, volume: 0.12 },
  undo: { wave: "sine", hertz: [440, 330], noteSeconds: 0.05, volume: 0.1 },
  win: { wave: "triangle", hertz: [523, 659, 784, 1047, 784, 1047], noteSeconds: 0.14, volume: 0.22 },
  beep: { wave: "square", hertz: [196], noteSeconds: 0.12, volume: 0.06 },
};

const GAP_SECONDS = 0.08;
const MUTE_KEY = `${STORAGE_PREFIX}muted`;

/** Makes its sounds from oscillators, so the page needs no audio file. */
export class Speaker {
  readonly button: HTMLButtonElement = element("button", { id: "sound", type: "button" });
  #context: AudioContext | undefined;
  #isMuted = false;

  constructor() {
    this.button.addEventListener("click", () => this.toggle());
    this.#setMuted(ifStorageWorks(() => localStorage.getItem(MUTE_KEY)) === "true");
  }

  toggle(): void {
    this.#setMuted(!this.#isMuted);
    ifStorageWorks(() => localStorage.setItem(MUTE_KEY, String(this.#isMuted)));
  }

  play(sounds: readonly Sound[]): void {
    if (this.#isMuted || sounds.length === 0 || typeof AudioContext === "undefined") return;
    // Browsers allow sound only after a key or a touch, and every sound follows one.
    this.#context ??= new AudioContext();
    const context = this.#context;
    if (context.state === "suspended") void context.resume();
    let at = context.currentTime;
    for (const { wave, hertz, noteSeconds, volume } of sounds.map((sound) => TUNES[sound])) {
      for (const frequency of hertz) {
        const note = new OscillatorNode(context, { type: wave, frequency });
        const loudness = new GainNode(context, { gain: 0 });
        loudness.gain.setValueAtTime(0, at).linearRampToValueAtTime(volume, at + 0.008);
        loudness.gain.exponentialRampToValueAtTime(0.001, at + 1.5 * noteSeconds);
        note.connect(loudness).connect(context.destination);
        note.start(at);
        note.stop(at + 1.5 * noteSeconds);
        at += noteSeconds;
      }
      at += GAP_SECONDS;
    }
  }

  #setMuted(isMuted: boolean): void {
    this.#isMuted = isMuted;
    this.button.replaceChildren(element("kbd", {}, "V"), isMuted ? "Sound off" : "Sound on");
  }
}

/** Where storage is refused, the setting lasts until the page is closed. */
function ifStorageWorks<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
