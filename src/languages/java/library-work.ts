import { invokeStatic, load, store, typesIn, type Variable, withSlots } from "./class-file/assemble.js";
import type { ConstantPool, Member } from "./class-file/constant-pool.js";
import { OP } from "./class-file/instructions.js";
import { harnessMethod } from "./policy.js";

/** The result, the object that the method was called on, or an argument by its place. */
type Operand = "result" | "receiver" | number;

/** A method of Work.java, to be called after a call of the JDK. The result, if it takes that, comes first. */
type Charge = readonly [method: string, ...operands: Operand[]];

const OBJECT = "Ljava/lang/Object;";
const TEXT = "java/lang/String(Builder|Buffer)?";
const LIST = "java/util/(List|ArrayList|LinkedList|Vector|Stack)";
const GROUP = "Ljava/util/(Collection|List|Map);";

/** Matched against the start of "class.name(descriptor". The first that fits counts. */
const CHARGES: readonly (readonly [RegExp, Charge])[] = (
  [
    [`${TEXT}\\.(toString|concat|substring|repeat|toCharArray|getBytes)\\(`, ["copied", "result"]],
    [`(java/util/Arrays\\.copyOf|.*\\.toArray|\\[.*\\.clone)`, ["copied", "result"]],
    [`java/lang/System\\.arraycopy`, ["copied", 4]],
    [`java/util/\\w+\\.(<init>|addAll|putAll|copyOf)\\(${GROUP}`, ["copied", 0]],
    [`${TEXT}\\.<init>\\((Ljava/lang/String\\w*;|\\[C)\\)`, ["copied", 0]],
    [`java/util/Arrays\\.fill\\(\\[(..|L[^;]+;L[^;]+;)\\)`, ["copied", 0]],
    [`java/util/Arrays\\.(sort|hashCode)\\(\\[(.|L[^;]+;)(L[^;]+;)?\\)`, ["walked", 0]],
    [`java/util/Collections\\.(sort|reverse|shuffle|max|min|frequency)\\(`, ["walked", 0]],
    [`(${LIST}\\.sort|${TEXT}\\.reverse)\\(`, ["walked", "receiver"]],
    [
      `(java/util/\\w+|${TEXT})\\.(contains|indexOf|remove)\\((Ljava/lang/\\w+;|I)\\)[ZI]$`,
      ["searched", "result", "receiver"],
    ],
    [`(${LIST}\\.(add|remove)|${TEXT}\\.(insert|delete|deleteCharAt))\\(I`, ["shifted", "receiver", 0]],
    [`java/util/(Linked)?List\\.get\\(I`, ["reached", "receiver", 0]],
    [`(java/io/Print\\w+\\.print(ln)?\\(L|${TEXT}\\.append\\(Ljava/lang/Object;)`, ["written", 0]],
    [`java/math/BigInteger\\..*\\)Ljava/math/BigInteger;$`, ["copied", "result"]],
    [`java/.*\\)Ljava/lang/String;$`, ["written", "result"]],
    [`java/.*\\)\\[`, ["walked", "result"]],
  ] as const
).map(([pattern, charge]) => [new RegExp(`^(?:${pattern})`), charge]);

/** How a call whose work grows with its data is paid for. One that is not listed is left to the wall clock. */
export function chargeFor({ owner, name, descriptor }: Member): Charge | undefined {
  const signature = `${owner}.${name}${descriptor}`;
  return CHARGES.find(([pattern]) => pattern.test(signature))?.[1];
}

/** The call, and then its charge. Operands wait in spare local variables, since the call takes them off the stack. */
export function chargedCall(
  call: readonly number[],
  member: Member,
  [method, ...operands]: Charge,
  pool: ConstantPool,
  firstSpareLocal: number,
): number[] {
  const { parameters, result } = typesIn(member.descriptor);
  const saved = operands.some((operand) => operand !== "result") ? withSlots(parameters, firstSpareLocal + 1) : [];
  const receiver: Variable = { type: OBJECT, slot: firstSpareLocal };
  const variables = operands.map((operand) =>
    operand === "receiver" ? receiver : operand === "result" ? undefined : saved[operand],
  );
  const types = variables.map((variable) => variable?.type ?? result).map((type) => (type.length > 1 ? OBJECT : type));
  return [
    ...saved.toReversed().flatMap(store),
    ...(operands.includes("receiver") ? [OP.dup, ...store(receiver)] : []),
    ...saved.flatMap(load),
    ...call,
    ...variables.flatMap((variable) => (variable ? load(variable) : OP.dup)),
    ...invokeStatic(pool, harnessMethod("Work", method, `(${types.join("")})V`)),
  ];
}
