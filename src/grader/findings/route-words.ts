import type { RouteMove } from "../../maze-api/chihiro/route.js";
import type { WalkFacts } from "../checks/check.js";

/** How many of the walk's first moves are the route's. */
export function movesOnRoute({ walk, route = [] }: WalkFacts): number {
  const departure = route.findIndex(({ direction }, index) => walk.moves[index]?.direction !== direction);
  return departure === -1 ? route.length : departure;
}

/** The route's move of that number, as long as the walk kept to the route until then. */
export function routeMoveFor(facts: WalkFacts, number: number): RouteMove | undefined {
  return movesOnRoute(facts) >= number - 1 ? facts.route?.[number - 1] : undefined;
}

export function describeLeg({ leg }: RouteMove): string {
  return leg ? `, in leg ${leg.number}: ${leg.name}` : "";
}
