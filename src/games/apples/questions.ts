import { choiceKey, type Key } from "./keys.js";
import { MAX_NAME_LENGTH, nameComplaint, tidyName } from "./player-name.js";
import { type Choice, INVALID_KEY, type Mode, type Screen, type Voice } from "./screen.js";

export interface Option extends Choice {
  choose(): void;
}

const PAGE_LENGTH = 10;

export function askName(voice: Voice, title: string, answer: (name: string) => void, back?: () => void): Mode {
  let typed: string[] = [];
  return {
    screen: (): Screen => ({ kind: "name", title, typed: typed.join(""), canGoBack: back !== undefined }),
    press(key: Key): void {
      if (key === "escape") (back ?? voice.quit)();
      else if (key === "backspace") typed = typed.slice(0, -1);
      else if (key === "enter") {
        const name = tidyName(typed.join(""));
        const complaint = nameComplaint(name);
        if (complaint) voice.refuse(complaint);
        else answer(name);
      } else if (/^\P{Cc}$/u.test(key) && typed.length < 2 * MAX_NAME_LENGTH) typed.push(key);
    },
  };
}

/** A number chooses as soon as no further digit could follow it. */
export function askChoice(voice: Voice, title: string, options: readonly Option[], back?: () => void, first = 0): Mode {
  let [selected, digits] = [first, ""];
  const shifts = new Map(Object.entries({ up: -1, down: 1, pageup: -PAGE_LENGTH, pagedown: PAGE_LENGTH }));
  return {
    screen: (): Screen => ({ kind: "menu", title, choices: options, selected, canGoBack: back !== undefined }),
    press(key: Key): void {
      const shift = shifts.get(key);
      digits = /^\d$/.test(key) ? digits + key : "";
      const number = Number(digits);
      const clicked = options.find((_, index) => key === choiceKey(index));
      if (clicked) clicked.choose();
      else if (shift) selected = Math.max(0, Math.min(options.length - 1, selected + shift));
      else if (number >= 1 && number <= options.length) {
        selected = number - 1;
        if (number * 10 > options.length) options[selected]?.choose();
      } else if (key === "enter" || key === " ") options[selected]?.choose();
      else if (key === "escape" && back) back();
      else if (key.toLowerCase() === "q") voice.quit();
      else {
        digits = "";
        voice.refuse(INVALID_KEY);
      }
    },
  };
}
