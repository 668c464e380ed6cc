import { cached, groupedBy } from "../../text/maps.js";
import { Calls, type Routine, routinesIn } from "./calls.js";
import { contextsOf, type Syntax, type Token } from "./tokens.js";
import { type Code, classesIn } from "./used-code.js";

export interface RecursiveCall {
  readonly code: Code;
  readonly token: Token;
  /** The syntax leaves no doubt about which routine each call on the circle means. */
  readonly isSure: boolean;
}

interface Edge extends RecursiveCall {
  readonly from: Routine;
  readonly to: Routine;
}

/**
 * A call that leads back to its own routine, directly or not. A name alone does not make one: an overload, or a method
 * that passes the call on to a list, has the same name. One that is sure is preferred to one that depends on types.
 */
export function findRecursion(codes: readonly Code[], syntax: Syntax): RecursiveCall | undefined {
  const classes = new Map(codes.flatMap(({ tokens }) => classesIn(tokens)));
  const routines = new Map(
    codes.flatMap(({ tokens }) => routinesIn(tokens, classes, syntax)).map((one) => [one.node, one]),
  );
  const calls = new Calls([...routines.values()], classes, codes, syntax);
  const edges = codes.flatMap((code) =>
    code.tokens.flatMap((token, index): Edge[] => {
      const { targets, isSure } = calls.at(code.tokens, index);
      const callers = targets.length > 0 ? [...contextsOf(token)].flatMap((node) => routines.get(node) ?? []) : [];
      return callers.flatMap((from) => targets.map((to) => ({ code, token, from, to, isSure })));
    }),
  );
  const unsure = (edge: Edge | undefined): RecursiveCall | undefined => edge && { ...edge, isSure: false };
  return edgeOnCircle(edges.filter(({ isSure }) => isSure)) ?? unsure(edgeOnCircle(edges));
}

function edgeOnCircle(edges: readonly Edge[]): Edge | undefined {
  const leaving = groupedBy(edges, ({ from }) => from);
  const reachable = new Map<Routine, Set<Routine>>();
  const reachedFrom = (start: Routine): Set<Routine> => {
    const reached = new Set([start]);
    for (const routine of reached) for (const { to } of leaving.get(routine) ?? []) reached.add(to);
    return reached;
  };
  return edges.find(({ from, to }) => cached(reachable, to, () => reachedFrom(to)).has(from));
}
