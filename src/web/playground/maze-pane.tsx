import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  cellIndex,
  type Direction,
  describePosition,
  isInside,
  neighbour,
  type Position,
  samePosition,
} from "../../maze-api/position.js";
import { PIECES, type Scene } from "../../maze-api/scene.js";
import { MAX_SKETCH_SIDE, painted, resized, sketcherFor } from "../../maze-api/sketch.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { startingScene } from "../../maze-api/worlds.js";
import { FormatError } from "../../text/errors.js";
import { capitalised } from "../../text/words.js";
import { BoardView } from "../board/board.js";
import { download } from "./download.js";
import type { Playground } from "./playground.js";

const ARROW_KEYS: Readonly<Record<string, Direction>> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};

/** The maze's file is what counts. A drawing that is no maze yet is kept beside it, so that the student can draw on. */
export function MazePane({ playground, model }: { playground: Playground; model: MazeFile }): JSX.Element {
  const text = playground.state.work.maze ?? model.text;
  const sketcher = useMemo(() => sketcherFor(model), [model]);
  const board = useMemo(() => new BoardView(), []);
  const read = useMemo(() => readScene({ ...model, text }), [text]);
  const drawn = useRef(startingScene(model));
  if ("scene" in read) drawn.current = read.scene;
  const scene = drawn.current;
  const [brush, setBrush] = useState(sketcher.brushes[0]);
  const [cursor, setCursor] = useState<Position>();
  const lastPainted = useRef<Position | undefined>(undefined);
  const history = useRef<[Scene, string][]>([]);
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.append(board.element), [board]);
  useLayoutEffect(() => board.show(scene, { numbered: true, markers: cursor && [{ ...cursor, kind: "required" }] }));

  const draw = (next: Scene): void => {
    if (sketcher.print(next) === text) return;
    history.current.push([drawn.current, text]);
    drawn.current = next;
    playground.draw(sketcher.print(next));
  };
  const undo = (): void => {
    const [before, beforeText] = history.current.pop() ?? [scene, text];
    drawn.current = before;
    playground.draw(beforeText);
  };
  const paint = (cell: Position | undefined): void => {
    if (!cell || !brush || (lastPainted.current && samePosition(cell, lastPainted.current))) return;
    lastPainted.current = cell;
    draw(painted(drawn.current, cell, brush));
  };
  const onKey = (event: KeyboardEvent): void => {
    if ((event.ctrlKey || event.metaKey) && event.key === "z") undo();
    if (event.ctrlKey || event.metaKey) return;
    const [here = { row: 0, column: 0 }, way] = [cursor, ARROW_KEYS[event.key]];
    if (!way && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    lastPainted.current = undefined;
    if (!way) paint(here);
    setCursor(way && isInside(neighbour(here, way), scene) ? neighbour(here, way) : here);
  };
  const sizeField = (label: string, sides: readonly ("width" | "height")[]): JSX.Element => (
    <label>
      {label}
      <input
        type="number"
        min={sketcher.isOddSquare || sketcher.hasBorder ? 3 : 1}
        max={MAX_SKETCH_SIDE}
        step={sketcher.isOddSquare ? 2 : 1}
        required
        value={scene[sides[0] ?? "width"]}
        onChange={({ currentTarget: input }) => {
          const size = { width: scene.width, height: scene.height };
          for (const side of sides) size[side] = input.valueAsNumber;
          if (input.reportValidity()) draw(resized(scene, size, sketcher));
        }}
      />
    </label>
  );

  return (
    <div class="maze-pane">
      <fieldset class="bar">
        <legend>
          {scene.locks
            ? "Choose one, and click a tile to set it, or to lock or unlock that door"
            : "Choose one, and click or drag in the maze"}
        </legend>
        {sketcher.brushes.map((one) => (
          <label key={one.name}>
            <input type="radio" name="brush" checked={one === brush} onChange={() => setBrush(one)} />
            {capitalised(one.name)}
          </label>
        ))}
      </fieldset>
      <div class="drawing">
        <div
          class="paper"
          ref={host}
          role="application"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: It takes the arrow keys and Space.
          tabIndex={0}
          aria-label="Your maze. The arrow keys move, and Space draws."
          onKeyDown={onKey}
          onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && setCursor({ row: 0, column: 0 })}
          onBlur={() => setCursor(undefined)}
          onPointerDown={(event) => {
            lastPainted.current = undefined;
            if (event.button === 0) paint(board.cellAt(event));
          }}
          onPointerMove={(event) => event.buttons === 1 && !brush?.isSingle && paint(board.cellAt(event))}
        />
        <div class="sheet">
          <div class="bar">
            {sketcher.isOddSquare
              ? sizeField("Size", ["width", "height"])
              : [sizeField("Rows", ["height"]), sizeField("Columns", ["width"])]}
          </div>
          <textarea
            aria-label="The maze as text"
            spellcheck={false}
            autocapitalize="off"
            wrap="off"
            value={text}
            onInput={({ currentTarget }) => playground.draw(currentTarget.value)}
          />
        </div>
      </div>
      <div class="bar">
        <button type="button" class="primary" onClick={() => playground.run({ kind: "maze", text })}>
          Try this maze
        </button>
        <button type="button" onClick={undo}>
          Undo
        </button>
        <button type="button" onClick={() => download("my-maze.txt", text)}>
          Save the maze
        </button>
        <p role="status">
          {"flaw" in read && <span class="warning">Not a maze yet: {read.flaw} </span>}
          {cursor && `${capitalised(describeCell(scene, cursor))}. Arrow keys move, and Space draws.`}
        </p>
      </div>
    </div>
  );
}

function readScene(maze: MazeFile): { scene: Scene } | { flaw: string } {
  try {
    return { scene: startingScene(maze) };
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return { flaw: `${error.message.replace(/\.$/, "")} (line ${error.line}).` };
  }
}

function describeCell(scene: Scene, cell: Position): string {
  const { scenery, pieces, locks } = scene;
  const names: string[] = [...scenery, ...pieces]
    .filter((piece) => samePosition(piece, cell))
    .map(({ kind }) => PIECES[kind].name);
  const locked = locks?.[cellIndex(cell, scene)];
  if (locked) names.push(`locked: ${[...locked].join(" ")}`);
  return `${describePosition(cell)}: ${names.join(", ") || "empty"}`;
}
