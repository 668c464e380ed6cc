import { choiceKey, type Key } from "../../games/apples/keys.js";
import { type PlayScreen, RULES, type Screen } from "../../games/apples/screen.js";
import { pieceIcon } from "../board/board.js";
import { button, type Child, element } from "../element.js";

interface Actions {
  press(...keys: Key[]): void;
  playAgain(): void;
}

const MAIN = { class: "main", "data-focus": "" };

/** Every screen but the board. The element with `data-focus` is to get the keyboard. */
export function cardFor(screen: Exclude<Screen, PlayScreen>, { press, playAgain }: Actions): Child[] {
  const back = (label: string, attributes = {}): Child =>
    "canGoBack" in screen && screen.canGoBack && button(attributes, () => press("escape"), label);
  switch (screen.kind) {
    case "name":
      return [parade(), element("p", { class: "quiet" }, RULES), nameForm(screen, press), back("Back")];
    case "menu": {
      const choices = screen.choices.map(({ label, note }, index) =>
        button(
          index === screen.selected ? { "data-focus": "", "aria-current": "true" } : {},
          () => press(choiceKey(index)),
          element("kbd", {}, String(index + 1)),
          element("b", {}, label),
          element("span", { class: "quiet" }, note),
        ),
      );
      return [element("h2", {}, screen.title), element("div", { class: "choices" }, ...choices), back("Back")];
    }
    case "scores": {
      const row = (tag: "th" | "td", ...cells: string[]): Node =>
        element("tr", {}, ...cells.map((text) => element(tag, {}, text)));
      const rows = screen.scores.map(({ name, moves }, index) => row("td", `${index + 1}.`, name, String(moves)));
      return [
        element("h2", {}, screen.title),
        element("table", {}, row("th", "Place", "Player", "Moves"), ...rows),
        button(MAIN, () => press("escape"), "Back to the game"),
      ];
    }
    case "ended":
      return [
        parade(),
        ...screen.lines.map((line, index) => element(index === 0 ? "h2" : "p", {}, line)),
        back("Back to the game", MAIN),
        button(screen.canGoBack ? {} : MAIN, playAgain, "Play again"),
      ];
  }
}

function parade(): Node {
  const icons = (["cheese", "mouse", "apple", "store"] as const).map((kind) => pieceIcon(kind, 64));
  return element("div", { class: "parade" }, ...icons);
}

/** A real text field, so that a phone's keyboard and every input method work. The session gets the name as keys. */
function nameForm({ title, typed }: Screen & { kind: "name" }, press: Actions["press"]): Node {
  const input = element("input", {
    id: "name",
    value: typed,
    autocomplete: "off",
    spellcheck: "false",
    "data-focus": "",
  });
  const label = element("label", { for: "name" }, title);
  const form = element("form", {}, label, input, element("button", { class: "main" }, "Go on"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    press(...[...typed].map(() => "backspace"), ...input.value, "enter");
  });
  return form;
}
