import type { Key } from "../../games/apples/keys.js";
import { GAME_TITLE } from "../../games/apples/screen.js";
import { type PageSetup, Session } from "../../games/apples/session.js";
import { pieceIcon } from "../board/board.js";
import { element, embeddedData } from "../element.js";
import { browserStore } from "./browser-store.js";
import { cardFor } from "./cards.js";
import { keyOf } from "./input.js";
import { PlayView } from "./play-view.js";
import { Speaker } from "./speaker.js";

const setup = embeddedData<PageSetup>();
const newSession = (): Session =>
  new Session({ ...setup, seed: setup.seed ?? Math.floor(Math.random() * 2 ** 31) }, browserStore);

let session = newSession();
const speaker = new Speaker();
const playView = new PlayView(press);
const messages = element("div", { id: "messages", role: "status" });
const stage = element("main");
document.body.append(
  element("header", {}, pieceIcon("mouse", 34), element("h1", {}, GAME_TITLE), speaker.button),
  stage,
);

document.addEventListener("keydown", (event) => {
  // A held Enter would press the button of one screen after another.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  const key = keyOf(event, session.screen);
  if (key === undefined) return;
  event.preventDefault();
  if (key.toLowerCase() === "v") speaker.toggle();
  else press(key);
});
draw();

function press(...keys: Key[]): void {
  for (const key of keys) speaker.play(session.press(key));
  draw();
}

function playAgain(): void {
  session = newSession();
  draw();
}

function draw(): void {
  const { screen } = session;
  const warning = screen.kind === "play" && screen.warning ? [{ text: screen.warning.text, tone: "bad" }] : [];
  messages.replaceChildren(
    ...[...warning, ...session.messages].map(({ text, tone }) => element("p", { class: tone }, text)),
  );
  if (screen.kind === "play") {
    if (!playView.element.isConnected) stage.replaceChildren(playView.element);
    playView.show(screen, messages);
    return;
  }
  playView.stopWalking();
  stage.replaceChildren(element("section", { class: "card" }, ...cardFor(screen, { press, playAgain }), messages));
  stage.querySelector<HTMLElement>("[data-focus]")?.focus();
}
