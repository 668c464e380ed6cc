import type { Direction } from "../../maze-api/position.js";
import type { PieceKind } from "../../maze-api/scene.js";
import type { Palette } from "./palette.js";
import { type Canvas, contextOf, letter, line, oval, shape, turnTowards } from "./pen.js";

interface Look {
  readonly palette: Palette;
  /** The player whom the piece belongs to, in a game for two. */
  readonly owner?: number;
  /** An apple that lies in a storage place. */
  readonly isStored?: boolean;
  readonly facing?: Direction;
}

/** Draws in a square of 100 by 100. */
type Sprite = (canvas: Canvas, look: Look) => void;

const EDGE = "#2b2a33";
const SKIN = "#ffd9b8";

/** By kind of piece. Each differs in outline as well as in colour. */
const SPRITES: Readonly<Record<PieceKind, Sprite>> = {
  chihiro(canvas: Canvas): void {
    shape(canvas, "M70 22C92 10 98 44 84 60C86 46 80 36 70 36Z", "#6b4226", EDGE);
    shape(canvas, "M27 92C27 64 73 64 73 92Z", "#f2697d", EDGE);
    shape(canvas, oval(50, 42, 29, 30), "#6b4226", EDGE);
    shape(canvas, "M26 44C36 42 44 36 48 28C54 38 64 43 74 44C74 78 26 78 26 44Z", SKIN, EDGE);
    shape(canvas, oval(75, 24, 5), "#a968e0", EDGE);
    shape(canvas, oval(40, 51, 3.4, 4.2) + oval(60, 51, 3.4, 4.2), EDGE);
    shape(canvas, oval(34, 59, 3.6, 2.4) + oval(66, 59, 3.6, 2.4), "#f7a1a1");
    line(canvas, "M45 61Q50 65 55 61", EDGE, 2.4);
  },
  haku(canvas: Canvas): void {
    line(canvas, "M39 28L30 8M34 17L23 15M61 28L70 8M66 17L77 15", "#c79a4b", 5);
    const outline = "M50 14L60 24L78 24L75 36L92 44L79 53L85 68L68 68H32L15 68L21 53L8 44L25 36L22 24L40 24Z";
    shape(canvas, outline, "#27b39b", EDGE);
    shape(canvas, "M28 44C28 22 72 22 72 44C72 58 65 62 64 78C63 95 37 95 36 78C35 62 28 58 28 44Z", "#ffffff", EDGE);
    shape(canvas, oval(40, 49, 4, 5) + oval(60, 49, 4, 5), "#11675a");
    shape(canvas, oval(45, 80, 2) + oval(55, 80, 2), EDGE);
    line(canvas, "M36 76C22 72 22 92 8 86M64 76C78 72 78 92 92 86", "#27b39b", 3);
  },
  yubaba(canvas: Canvas): void {
    shape(canvas, "M16 94C16 66 84 66 84 94Z", "#5b43b5", EDGE);
    shape(canvas, oval(50, 17, 17, 12), "#d9d4e4", EDGE);
    shape(canvas, oval(50, 42, 39, 23), "#d9d4e4", EDGE);
    shape(canvas, "M24 50C30 32 70 32 76 50C78 90 22 90 24 50Z", "#ecc3a0", EDGE);
    shape(canvas, oval(50, 43, 3), "#c62336");
    shape(canvas, oval(37, 55, 3.4) + oval(63, 55, 3.4), EDGE);
    line(canvas, "M30 46L44 52M70 46L56 52M39 75Q50 71 61 75", EDGE, 3);
    shape(canvas, "M50 52C60 62 57 70 50 70C43 70 40 62 50 52Z", "#dba27a", EDGE);
  },
  start(canvas: Canvas, { palette }: Look): void {
    line(canvas, oval(50, 50, 25), palette.label, 4);
    letter(canvas, "S", 50, 52, 32, palette.label);
  },
  goal(canvas: Canvas, { palette }: Look): void {
    shape(canvas, "M34 22H76V54H34Z", "#ffffff", EDGE);
    shape(canvas, "M34 22h14v16h-14ZM62 22h14v16h-14ZM48 38h14v16h-14Z", EDGE);
    line(canvas, "M33 20V78M24 79H43", palette.ink, 5);
  },
  agent(canvas: Canvas): void {
    line(canvas, "M50 32V22", "#7e8aa3", 4);
    shape(canvas, oval(50, 19, 5), "#f2697d", EDGE);
    shape(canvas, "M19 47H81V63H19Z", "#7e8aa3", EDGE);
    shape(canvas, "M36 32H64Q75 32 75 43V67Q75 78 64 78H36Q25 78 25 67V43Q25 32 36 32Z", "#5ab4f0", EDGE);
    shape(canvas, oval(40, 51, 7) + oval(60, 51, 7), "#ffffff", EDGE);
    shape(canvas, oval(41, 52, 3) + oval(61, 52, 3), EDGE);
    line(canvas, "M42 67H58", EDGE, 3);
  },
  /** Seen from above. With a heading it has a nose, and all of it turns. */
  robot(canvas: Canvas, { facing }: Look): void {
    if (facing) {
      canvas.translate(50, 50);
      turnTowards(canvas, facing);
      canvas.translate(-50, -50);
      shape(canvas, "M50 3L72 32H28Z", "#f2b632", EDGE);
    }
    shape(canvas, "M15 42H85V76H15Z", "#7e8aa3", EDGE);
    shape(canvas, oval(50, 57, 29), "#5ab4f0", EDGE);
    shape(canvas, oval(39, 48, 8) + oval(61, 48, 8), "#ffffff", EDGE);
    shape(canvas, oval(39, facing ? 45 : 49, 3.4) + oval(61, facing ? 45 : 49, 3.4), EDGE);
    if (!facing) line(canvas, "M41 67Q50 74 59 67", EDGE, 3);
  },
  hazard(canvas: Canvas): void {
    shape(canvas, "M50 10L92 86H8Z", "#fbc531", EDGE);
    line(canvas, "M50 38V60", EDGE, 8);
    shape(canvas, oval(50, 74, 5), EDGE);
  },
  grass(canvas: Canvas): void {
    shape(canvas, "M0 0H100V100H0Z", "#5d9c46c0");
    line(canvas, "M22 38L18 27M29 38L31 24M36 38L42 29M62 80L57 70M69 80L70 66M76 80L82 72", "#2f6b2d90", 3);
  },
  wall(canvas: Canvas, { palette }: Look): void {
    shape(canvas, "M0 0H100V100H0Z", palette.mortar);
    shape(canvas, "M2 2h96v29h-96ZM0 35h48v30h-48ZM52 35h48v30h-48ZM2 69h96v29h-96Z", palette.wall);
    shape(canvas, "M2 2h96v5h-96ZM0 35h48v5h-48ZM52 35h48v5h-48ZM2 69h96v5h-96Z", "#ffffff22");
  },
  store(canvas: Canvas, { palette, owner }: Look): void {
    const colour = palette.owners[owner ?? -1] ?? palette.good;
    const outline = owner === 1 ? oval(50, 50, 44) : "M18 7H82Q93 7 93 18V82Q93 93 82 93H18Q7 93 7 82V18Q7 7 18 7Z";
    shape(canvas, outline, `${colour}2e`);
    line(canvas, outline, colour, 4);
    if (owner === undefined) line(canvas, "M50 36V64M36 50H64", colour, 7);
    else letter(canvas, String(owner + 1), 50, 53, 44, colour);
  },
  apple(canvas: Canvas, { isStored }: Look): void {
    line(canvas, "M50 32Q49 20 44 13", "#8a5a33", 5);
    const outline = "M50 30C20 14 6 50 24 76C34 91 44 88 50 85C56 88 66 91 76 76C94 50 80 14 50 30Z";
    shape(canvas, outline, isStored ? "#f2b632" : "#e03b3b", EDGE);
    shape(canvas, "M52 24C54 10 66 8 75 10C73 22 63 27 52 24Z", "#4caf50", EDGE);
    if (isStored) line(canvas, "M36 57L47 68L66 46", EDGE, 7);
    else line(canvas, "M27 52Q27 39 37 37", "#ffffffb0", 5);
  },
  cheese(canvas: Canvas): void {
    shape(canvas, "M17 50L64 26Q80 32 83 50Z", "#ffe58a", EDGE);
    shape(canvas, "M17 50H83V76H17Z", "#fbc531", EDGE);
    shape(canvas, oval(32, 63, 5.5) + oval(53, 67, 4) + oval(69, 60, 6) + oval(60, 40, 6, 3), "#d99a12");
  },
  mouse(canvas: Canvas, { palette, owner }: Look): void {
    const fur = owner === 1 ? "#d9a066" : "#b8bfcc";
    shape(canvas, oval(24, 29, 19) + oval(76, 29, 19), fur, EDGE);
    shape(canvas, oval(24, 29, 11) + oval(76, 29, 11), "#f7b2bd");
    shape(canvas, "M21 54C21 22 79 22 79 54C79 72 60 88 50 88C40 88 21 72 21 54Z", fur, EDGE);
    shape(canvas, oval(39, 56, 4, 5) + oval(61, 56, 4, 5), EDGE);
    shape(canvas, oval(50, 78, 6, 5), "#f2697d", EDGE);
    line(canvas, "M36 73L12 69M37 78L15 85M64 73L88 69M63 78L85 85", palette.ink, 2);
    if (owner === undefined) return;
    shape(canvas, oval(50, 23, 15), palette.owners[owner] ?? palette.ink, EDGE);
    letter(canvas, String(owner + 1), 50, 25, 24, palette.halo);
  },
};

const MAX_KEPT = 200;
const stamps = new Map<string, HTMLCanvasElement>();

/** A sprite at exactly this many device pixels. It is drawn once and then copied, which is quick and stays crisp. */
export function spriteImageOf(kind: PieceKind, sizePx: number, look: Look): HTMLCanvasElement {
  const key = `${kind} ${sizePx} ${look.palette.ink} ${look.owner} ${look.isStored} ${look.facing}`;
  const known = stamps.get(key);
  if (known) return known;
  const stamp = document.createElement("canvas");
  stamp.width = sizePx;
  stamp.height = sizePx;
  const canvas = contextOf(stamp);
  canvas.scale(sizePx / 100, sizePx / 100);
  SPRITES[kind](canvas, look);
  if (stamps.size >= MAX_KEPT) stamps.clear();
  stamps.set(key, stamp);
  return stamp;
}
