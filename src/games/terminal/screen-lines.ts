import { stripVTControlCharacters } from "node:util";
import type { ChalkInstance } from "chalk";
import type { Size } from "../../maze-api/position.js";
import { rangeAround } from "../../maze-api/text-board.js";
import { printableLine } from "../../text/printable.js";
import { shortened } from "../../text/words.js";
import { headingOf } from "../apples/game-level.js";
import { GAME_TITLE, type Message, RULES, type Screen } from "../apples/screen.js";
import type { Session } from "../apples/session.js";
import { playFooter, playLines } from "./play-lines.js";

const SMALLEST: Size = { width: 50, height: 16 };
const MESSAGE_ROWS = 3;

/** One line for each row of the terminal: a title, the screen's body, the messages, and the keys at the bottom. */
export function screenLines({ screen, messages }: Session, terminal: Size, paint: ChalkInstance): string[] {
  const filled = (lines: readonly string[], height: number): string[] =>
    Array.from({ length: height }, (_, row) => lines[row] ?? "");
  if (terminal.width < SMALLEST.width || terminal.height < SMALLEST.height) {
    return filled(["Make this window larger,", "or press Ctrl-C."], terminal.height);
  }
  // Many terminals erase a character in the last column along with the rest of the line.
  const width = terminal.width - 2;
  const title = `${paint.bold.green(GAME_TITLE)}${screen.kind === "play" ? `   ${paint.bold(headingOf(screen.game.entry))}` : ""}`;
  const footer = footerOf(screen, paint).flatMap((items) => flowed(items, "   ", width));
  const said = [...standingMessages(screen), ...messages].flatMap(({ text, tone }) =>
    flowed(printableLine(text).split(" "), " ", width).map((line) =>
      tone === "plain" ? line : (tone === "good" ? paint.green : paint.red).bold(line),
    ),
  );
  const height = Math.max(1, terminal.height - 3 - footer.length - Math.max(MESSAGE_ROWS, said.length));
  const body = bodyOf(screen, { width, height }, paint).slice(0, height);
  const top = [title, "", ...body, "", ...filled(said, Math.max(MESSAGE_ROWS, said.length))];
  return filled([...top, ...footer], terminal.height).map((line) => (line ? ` ${line}` : ""));
}

function standingMessages(screen: Screen): Message[] {
  if (screen.kind !== "play") return [];
  const { result, warning } = screen;
  if (result)
    return [result.headline, ...result.lines].map((text, index) => ({ text, tone: index ? "plain" : "good" }));
  return warning ? [{ text: warning.text, tone: "bad" }] : [];
}

function bodyOf(screen: Screen, room: Size, paint: ChalkInstance): string[] {
  switch (screen.kind) {
    case "play":
      return playLines(screen, room, paint);
    case "name":
      return [
        ...flowed(RULES.split(" "), " ", Math.min(room.width, 70)),
        "",
        `${screen.title} ${paint.bold(printableLine(screen.typed))}_`,
      ];
    case "menu":
      return [printableLine(screen.title), "", ...menuLines(screen, { ...room, height: room.height - 2 }, paint)];
    case "scores":
      return [
        screen.title,
        "",
        paint.dim("     Moves  Player"),
        ...screen.scores.map(
          ({ moves, name }, index) => `  ${index + 1}. ${String(moves).padStart(5)}  ${printableLine(name)}`,
        ),
      ];
    case "ended":
      return [];
  }
}

function menuLines({ choices, selected }: Screen & { kind: "menu" }, room: Size, paint: ChalkInstance): string[] {
  const longest = choices.reduce((most, { label }) => Math.max(most, label.length), 0);
  const labelWidth = Math.min(36, longest);
  return rangeAround(selected, choices.length, room.height).map((index) => {
    const { label = "", note = "" } = choices[index] ?? {};
    const number = String(index + 1).padStart(String(choices.length).length);
    const text = `${number}  ${shortened(label, labelWidth).padEnd(labelWidth)}`;
    return `${index === selected ? paint.cyan.bold(`> ${text}`) : `  ${text}`}   ${paint.dim(printableLine(note))}`;
  });
}

function footerOf(screen: Screen, paint: ChalkInstance): string[][] {
  const keys = (...pairs: [string, string][]): string[][] => [pairs.map(([key, does]) => `${paint.bold(key)} ${does}`)];
  if (screen.kind === "play") return playFooter(screen, paint);
  if (screen.kind === "name") return keys(["Enter", "Go on"], ["Esc", screen.canGoBack ? "Back" : "Leave"]);
  if (screen.kind !== "menu") return [["Press a key to go back."]];
  const back: [string, string][] = screen.canGoBack ? [["Esc", "Back"]] : [];
  return keys(["A number, or arrows and Enter", "Choose"], ...back, ["Q", "Quit"]);
}

/** Puts as many items on each line as fit. */
function flowed(items: readonly string[], gap: string, width: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)}${gap}${item}`;
    if (lines.length > 0 && stripVTControlCharacters(longer).length <= width) lines[lines.length - 1] = longer;
    else lines.push(item);
  }
  return lines;
}
