import {
  cellsWhere,
  LANDMARK_TRAITS,
  type Leeway,
  type MazeFamily,
  margins,
  marginTraits,
  type Place,
  sharedBy,
  type Trait,
} from "../family.js";
import { cellIndex, cellsOf, type Position, placeIn, type Size, samePosition } from "../position.js";
import { pick, type Random } from "../random.js";
import { loopingWalls, perfectWalls, scatteredWalls, shutOff, type Walls, walledIn } from "./makers.js";
import { type Floor, isFree, wayThrough } from "./maze.js";
import type { CellKind, GridOptions } from "./options.js";
import { gapBetweenObstacles, gapsInWall, hasLoops, hasRooms, innerObstacles, isJoined, isLattice } from "./shape.js";

const TINY_SIZES: readonly Size[] = [
  { width: 2, height: 2 },
  { width: 3, height: 2 },
  { width: 2, height: 3 },
  { width: 3, height: 3 },
];
const MOST_OBSTACLES = 0.4;
const SHARE_WITH_NO_WAY = 0.15;

/** Mazes of open cells and obstacles. `given` has the places that the rubric sets, for files with no symbol for them. */
export class FloorFamily implements MazeFamily<Floor> {
  readonly #leeway: Leeway;
  readonly #isSquare: boolean;
  readonly #walled: readonly boolean[];
  readonly #isLattice: boolean;
  readonly #isCarved: boolean;
  /** The fewest cells between two obstacles. */
  readonly #gap: number;
  readonly #leastSide: number;
  readonly #goalCounts: readonly number[];
  readonly #outerKind: CellKind;
  readonly #innerKinds: readonly CellKind[];
  readonly #hasShape: Trait<Floor>;
  readonly #allows: Record<"start" | "goal" | "obstacle", Trait<Place>>;

  constructor(models: readonly Floor[], leeway: Leeway, given: Pick<GridOptions, "start" | "goal"> = {}) {
    const all = (trait: Trait<Floor>): boolean => !leeway.anyShape && models.every(trait);
    const looksWalled = (floor: Floor): boolean => gapsInWall(floor) <= Math.min(2, (floor.width + floor.height) / 5);
    const isWalled = all(looksWalled);
    this.#leeway = leeway;
    this.#isSquare = !leeway.rectangles && all(({ width, height }) => width === height);
    this.#walled = isWalled ? [true] : [false, false, models.some(looksWalled)];
    this.#isLattice = isWalled && all(isLattice);
    this.#isCarved = this.#isLattice || all((floor) => !hasRooms(floor));
    const fields = models.map((floor) => ({ floor, obstacles: innerObstacles(floor, looksWalled(floor)) }));
    this.#gap = leeway.anyShape ? 0 : Math.min(...fields.map((one) => gapBetweenObstacles(one.obstacles, one.floor)));
    this.#leastSide = Math.min(isWalled ? 4 : 2, ...models.flatMap(({ width, height }) => [width, height]));
    this.#goalCounts = models.map(({ otherGoals }) => otherGoals.length + 1);
    this.#outerKind = models.find(looksWalled)?.kinds.find((kind) => !isFree(kind)) ?? "wall";
    this.#innerKinds = (["wall", "hazard"] as const).filter((kind) =>
      fields.some(({ floor, obstacles }) => obstacles.some((cell) => floor.kinds[cellIndex(cell, floor)] === kind)),
    );

    const edge = Number(isWalled);
    const shared = (places: readonly Place[], traits: readonly Trait<Place>[]): Trait<Place> =>
      sharedBy(places, leeway.anyShape ? [] : traits);
    const inWall: Trait<Place>[] = [
      ...marginTraits((margin) => margin === 1),
      ({ cell, size }: Place): boolean => !margins(cell, size).includes(0),
      ({ cell, size }: Place): boolean => margins(cell, size).filter((margin) => margin === 0).length < 2,
      ({ cell }: Place): boolean => !this.#isLattice || (cell.row % 2 === 1 && cell.column % 2 === 1),
    ];
    const landmark = (own: Position | undefined, cellsIn: (floor: Floor) => Position[]): Trait<Place> =>
      own
        ? ({ cell, size }: Place): boolean => samePosition(cell, placeIn(own, size))
        : shared(
            models.flatMap((size) => cellsIn(size).map((cell) => ({ cell, size }))),
            [...LANDMARK_TRAITS, ...(isWalled ? inWall : [])],
          );
    this.#allows = {
      start: landmark(given.start, ({ start }) => [start]),
      goal: landmark(given.goal, goalsOf),
      // In a field of single rocks, a way round each one is often part of the task.
      obstacle: shared(
        fields.flatMap(({ floor: size, obstacles }) => obstacles.map((cell) => ({ cell, size }))),
        this.#gap > 0 ? marginTraits((margin) => margin > edge) : [],
      ),
    };
    const traits = [
      (floor: Floor): boolean => !!leeway.loops || !hasLoops(floor),
      (floor: Floor): boolean => !hasRooms(floor),
    ];
    this.#hasShape = sharedBy(models, leeway.anyShape ? [] : [...traits, ...(leeway.noWay ? [] : [isJoined])]);
  }

  has(floor: Floor): boolean {
    const { width, height } = floor;
    const isWalled = gapsInWall(floor) === 0 && Math.min(width, height) > 2;
    if ((this.#isSquare && width !== height) || Math.min(width, height) < this.#leastSide) return false;
    if (!isWalled && !this.#walled.includes(false)) return false;
    const obstacles = innerObstacles(floor, isWalled && this.#walled.includes(true));
    const goals = goalsOf(floor);
    return (
      this.#allows.start({ cell: floor.start, size: floor }) &&
      goals.length >= Math.min(...this.#goalCounts) &&
      goals.every((cell) => this.#allows.goal({ cell, size: floor })) &&
      obstacles.every(
        (cell) =>
          this.#innerKinds.includes(floor.kinds[cellIndex(cell, floor)] ?? "open") &&
          this.#allows.obstacle({ cell, size: floor }),
      ) &&
      gapBetweenObstacles(obstacles, floor) >= this.#gap &&
      (!this.#isLattice || isLattice(floor)) &&
      this.#hasShape(floor)
    );
  }

  *tiny(): Generator<Generator<Floor>> {
    for (const inner of TINY_SIZES) yield this.#everyWith(inner);
  }

  *#everyWith(inner: Size): Generator<Floor> {
    const isWalled = !this.#walled.includes(false);
    const size = isWalled ? { width: inner.width + 2, height: inner.height + 2 } : inner;
    const cells = cellsOf(inner);
    for (let pattern = 0; pattern < 2 ** cells.length; pattern++) {
      const make = (): Walls => cells.map((_, index) => (pattern >> index) % 2 === 1);
      const kinds = this.#kindsOf(isWalled ? walledIn(size, make) : make(), size, isWalled, (some) => some[0]);
      for (const start of this.#places("start", kinds, size, isWalled))
        for (const goal of this.#places("goal", kinds, size, isWalled)) {
          const floor = !samePosition(start, goal) && floorOf(kinds, size, start, [goal]);
          if (floor && this.has(floor)) yield floor;
        }
    }
  }

  sizeFor(side: number, random: Random): Size | undefined {
    const least = Math.max(this.#leastSide, Math.ceil(side / 3));
    const other = this.#isSquare ? side : least + Math.floor(random() * (side - least + 1));
    const [width = 0, height = 0] = (random() < 0.5 ? [side, other] : [other, side]).map((length) =>
      this.#isLattice ? length - 1 + (length % 2) : length,
    );
    return Math.min(width, height) < this.#leastSide ? undefined : { width, height };
  }

  make(size: Size, random: Random): Floor | undefined {
    const isWalled = pick(random, this.#walled);
    if (isWalled && Math.min(size.width, size.height) < 3) return undefined;
    const walls = this.#walls(size, isWalled, random);
    const kinds = this.#kindsOf(walls, size, isWalled, (some) => some[Math.floor(random() * some.length)]);
    const taken: Position[] = [];
    for (const kind of ["start", ...Array<"goal">(pick(random, this.#goalCounts)).fill("goal")] as const) {
      const free = this.#places(kind, kinds, size, isWalled).filter(
        (cell) => !taken.some((one) => samePosition(one, cell)),
      );
      if (free.length === 0) return undefined;
      taken.push(pick(random, free));
    }
    const [start, goal, ...otherGoals] = taken as [Position, Position, ...Position[]];
    const open = floorOf(kinds, size, start, [goal, ...otherGoals]);
    if (wayThrough(open).status !== "solved") return undefined;
    const floor = this.#leeway.noWay && random() < SHARE_WITH_NO_WAY ? shutOff(open, random) : open;
    return floor && this.has(floor) ? floor : undefined;
  }

  #walls(size: Size, isWalled: boolean, random: Random): Walls {
    const isField = !this.#isCarved && (this.#gap > 0 || random() < 0.5);
    const make = (inner: Size): Walls => {
      if (!isField)
        return random() < 0.5
          ? perfectWalls(inner, random, { isBushy: random() < 0.5 })
          : loopingWalls(inner, random, { rooms: !this.#isCarved });
      const edge = Number(isWalled);
      const allows = ({ row, column }: Position): boolean =>
        this.#allows.obstacle({ cell: { row: row + edge, column: column + edge }, size });
      const count = Math.round((random() * MOST_OBSTACLES * inner.width * inner.height) / (this.#gap + 1));
      return scatteredWalls(inner, { count, gap: this.#gap, allows }, random);
    };
    return isWalled ? walledIn(size, make) : make(size);
  }

  #kindsOf(
    walls: Walls,
    size: Size,
    isWalled: boolean,
    choose: (kinds: readonly CellKind[]) => CellKind | undefined,
  ): CellKind[] {
    return cellsOf(size).map((cell, index) => {
      if (!walls[index]) return "open";
      return isWalled && margins(cell, size).includes(0) ? this.#outerKind : (choose(this.#innerKinds) ?? "open");
    });
  }

  /** A start or a goal may be a gap in the outer wall. */
  #places(kind: "start" | "goal", kinds: readonly CellKind[], size: Size, isWalled: boolean): Position[] {
    const allowed = cellsWhere(size, this.#allows[kind]);
    const mayBeGap = isWalled && !this.#walled.includes(false);
    return allowed.filter(
      (cell) => kinds[cellIndex(cell, size)] === "open" || (mayBeGap && margins(cell, size).includes(0)),
    );
  }
}

function goalsOf({ goal, otherGoals }: Floor): Position[] {
  return [goal, ...otherGoals];
}

function floorOf(given: readonly CellKind[], size: Size, start: Position, goals: [Position, ...Position[]]): Floor {
  const kinds = given.with(cellIndex(start, size), "start");
  for (const goal of goals) kinds[cellIndex(goal, size)] = "goal";
  return { width: size.width, height: size.height, kinds, start, goal: goals[0], otherGoals: goals.slice(1) };
}
