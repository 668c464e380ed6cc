import {
  type ApiMethod,
  answerGridQuery,
  type Call,
  CELL_PARAMETERS,
  directionOf,
  GRID_QUERIES,
  moveMethods,
  query,
  type Value,
} from "../api.js";
import {
  CLOCKWISE,
  DIRECTIONS,
  type Direction,
  describePosition,
  neighbour,
  OPPOSITE,
  type Position,
} from "../position.js";
import type { Scene } from "../scene.js";
import type { Step, World, WorldSpec } from "../world.js";
import { type GridMaze, isFree, kindAt } from "./maze.js";
import { parseGridMaze, printPicture } from "./maze-file.js";
import { type GridOptions, kindsBySymbol } from "./options.js";
import { readRows } from "./rows.js";

export interface GridState {
  readonly maze: GridMaze;
  readonly position: Position;
  readonly heading?: Direction;
}

const SENSORS = { left: "canMoveLeft", right: "canMoveRight", up: "canMoveUp", down: "canMoveDown" } as const;

/** Where each sensor looks, given the heading. */
const LOOKS = new Map<string, (heading: Direction) => Direction>([
  ...DIRECTIONS.map((way) => [SENSORS[way], (): Direction => way] as const),
  ["frontIsClear", (heading: Direction): Direction => heading],
  ["leftIsClear", leftOf],
  ["rightIsClear", (heading: Direction): Direction => CLOCKWISE[heading]],
]);

/** Any rectangle of open cells, walls and hazards, in a course's own symbols. */
export function gridWorld({ fullView, grid: options = {} }: WorldSpec): World<GridState> {
  const { always, withFullView, withHeading } = methodsFor(options);
  const withheld = [...(fullView ? [] : withFullView), ...(options.heading ? [] : withHeading)];
  return {
    name: "grid",
    aim: "reaching the goal",
    words: { walker: "Your program", arrived: "reached the goal", move: "move", obstacle: "a wall" },
    api: [...always, ...withHeading, ...withFullView].filter((method) => !withheld.includes(method)),
    withheld: withheld.map(({ name }) => name),
    recognises: (text: string): boolean => /^[-#. ]*[SG][-#. SG]*$/m.test(text),
    parse: (text: string): GridState => gridStart(parseGridMaze(text, options)),
    print: ({ maze }: GridState): string => printPicture(maze.picture, maze.style),
    printsAsSaved: true,
    picture: ({ maze }: GridState): GridMaze["picture"] => maze.picture,
    lineOf: (text: string, { row }: Position): number | undefined => readRows(text, options).rows[row]?.number,
    step,
    position: (state: GridState): Position => state.position,
    isDone,
    scene: ({ maze: { width, height, scenery }, position, heading }: GridState): Scene => ({
      width,
      height,
      scenery,
      pieces: [{ kind: "robot", row: position.row, column: position.column, facing: heading }],
    }),
  };
}

export function gridStart(maze: GridMaze): GridState {
  return { maze, position: maze.start, heading: maze.style.options.heading };
}

function methodsFor(options: GridOptions): Record<"always" | "withFullView" | "withHeading", ApiMethod[]> {
  const hasHazards = [...kindsBySymbol(options).values()].includes("hazard");
  const obstacles = hasHazards ? "a wall, a hazard or the edge" : "a wall or the edge";
  const rules = [
    options.blocked === "halt"
      ? `Moving into ${obstacles} ends the program.`
      : "False if a wall or the edge is in the way.",
    ...(hasHazards && options.blocked !== "halt" ? ["A hazard ends the program."] : []),
    ...(options.atGoal === "exit" ? ["At the goal, the maze ends the program."] : []),
  ].join(" ");
  const sensor = (name: string, where: string): ApiMethod =>
    query(name, "boolean", `True unless ${obstacles} is ${where}.`);
  const turn = (name: string, side: string): ApiMethod => ({
    ...query(name, "boolean", `Turns a quarter to your ${side}, on the spot.`),
    returns: "void",
    effect: "turn",
  });
  return {
    always: [
      ...GRID_QUERIES,
      query("isDone", "boolean", "True while you stand on a goal."),
      ...moveMethods("boolean", (way) => `Moves one cell ${way}. ${rules}`),
      ...DIRECTIONS.map((way) => sensor(SENSORS[way], `one cell ${way}`)),
    ],
    withFullView: [
      {
        ...query(
          "isWall",
          "boolean",
          `True for a wall${hasHazards ? ", a hazard" : ""} and any cell outside the maze.`,
          CELL_PARAMETERS,
        ),
        isFixed: true,
      },
      query(
        "getGoalRow",
        "int",
        "The row of the goal. Of several goals, the one with the shortest way from the start.",
      ),
      query("getGoalColumn", "int", "The column of that goal."),
    ],
    withHeading: [
      { ...query("moveForward", "boolean", `Moves one cell in the way that you face. ${rules}`), effect: "move" },
      turn("turnLeft", "left"),
      turn("turnRight", "right"),
      sensor("frontIsClear", "just ahead"),
      sensor("leftIsClear", "on your left"),
      sensor("rightIsClear", "on your right"),
      query("getHeading", "string", 'The way that you face: "up", "down", "left" or "right".'),
    ],
  };
}

function leftOf(heading: Direction): Direction {
  return OPPOSITE[CLOCKWISE[heading]];
}

function isDone({ maze, position }: GridState): boolean {
  return kindAt(maze, position) === "goal";
}

function step(state: GridState, call: Call): Step<GridState> {
  const { maze, position, heading = "up" } = state;
  const direction = call.method === "moveForward" ? heading : directionOf(call);
  if (direction) return move(state, direction);
  if (call.method !== "turnLeft" && call.method !== "turnRight") return { state, answer: answer(state, call) };
  const facing = call.method === "turnLeft" ? leftOf(heading) : CLOCKWISE[heading];
  return { state: { maze, position, heading: facing }, facing };
}

function answer(state: GridState, call: Call): Value {
  const { maze, position, heading = "up" } = state;
  switch (call.method) {
    case "isWall":
      return !isFree(kindAt(maze, { row: Number(call.args?.[0]), column: Number(call.args?.[1]) }));
    case "isDone":
      return isDone(state);
    case "getGoalRow":
      return maze.goal.row;
    case "getGoalColumn":
      return maze.goal.column;
    case "getHeading":
      return heading;
    default: {
      const way = LOOKS.get(call.method)?.(heading);
      return way ? isFree(kindAt(maze, neighbour(position, way))) : answerGridQuery(call, maze, position);
    }
  }
}

function move(state: GridState, direction: Direction): Step<GridState> {
  const { maze, heading } = state;
  const { blocked, atGoal } = maze.style.options;
  const position = neighbour(state.position, direction);
  const kind = kindAt(maze, position);
  if (isFree(kind)) {
    const exits = atGoal === "exit" && kind === "goal";
    return { state: { maze, position, heading }, answer: true, move: { direction, outcome: "walk" }, exits };
  }
  if (kind !== "hazard" && blocked !== "halt") return { state, answer: false, move: { direction, outcome: "blocked" } };
  const moved = `You moved ${direction} from ${describePosition(state.position)}`;
  if (!kind) {
    const halt = { code: "left-maze", message: `${moved} and left the maze.` } as const;
    return { state, halt, move: { direction, outcome: "off-the-edge" } };
  }
  const halt = { code: kind === "wall" ? "hit-wall" : "hit-hazard", message: `${moved} into a ${kind}.` } as const;
  return { state, halt, move: { direction, outcome: "collision" } };
}
