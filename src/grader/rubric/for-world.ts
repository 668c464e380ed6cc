import { Layers } from "./layers.js";
import { locateRubric, shippedRubrics } from "./locate.js";

/** The name of the first shipped rubric whose programs walk this world. */
export function shippedRubricFor(world: string): string | undefined {
  return shippedRubrics().find((name) => new Layers(locateRubric(name) ?? name).keys.world === world);
}
