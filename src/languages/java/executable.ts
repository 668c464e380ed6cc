import type { Trace } from "../../maze-api/trace.js";
import { clockStartMs, type Message } from "../../sandbox/protocol.js";
import { Referee } from "../../sandbox/referee.js";
import { type Executable, inputLinesOf, type RunRequest, TIMED_OUT, within } from "../../sandbox/runtime.js";
import type { Jvm, Packet } from "./jvm.js";

/** One student's classes in a JVM of their own, which is started when needed and never shared. */
export class JavaExecutable implements Executable {
  readonly #startJvm: (memoryMb: number) => Promise<Jvm>;
  readonly #classes: Packet;
  readonly #files: readonly string[];
  #jvm: Jvm | undefined;
  #memoryMb = 0;

  constructor(startJvm: (memoryMb: number) => Promise<Jvm>, classes: Packet, files: readonly string[]) {
    this.#startJvm = startJvm;
    this.#classes = classes;
    this.#files = files;
  }

  async run(request: RunRequest): Promise<Trace> {
    const { limits } = request;
    if (limits.memoryMb !== this.#memoryMb) this.close();
    this.#memoryMb = limits.memoryMb;
    if (!this.#jvm) {
      this.#jvm = await this.#startJvm(limits.memoryMb);
      this.#jvm.send(this.#classes);
    }
    const referee = new Referee(request, this.#files);
    let isFit = false;
    try {
      this.#jvm.send(packetOf(request));
      const conversation = converse(this.#jvm, referee);
      // The referee gives more time while the program gets somewhere.
      let isLate: boolean;
      do isLate = (await within(referee.timeLeftMs, conversation)) === TIMED_OUT;
      while (isLate && referee.timeLeftMs > 0);
      if (isLate) referee.end({ kind: "limit", limit: "time" });
      const trace = referee.trace();
      // Running out of memory or stack can break a JDK class half-way through loading, for every later run.
      isFit = !isLate && !(trace.ending.kind === "limit" && ["memory", "depth"].includes(trace.ending.limit));
      return trace;
    } finally {
      if (!isFit) this.close();
    }
  }

  close(): void {
    this.#jvm?.kill();
    this.#jvm = undefined;
  }
}

/** What Runner.java reads before each run. */
function packetOf(request: RunRequest): Packet {
  const { maze, seed, limits, inputEnds, files = [] } = request;
  const args = [...(maze ? [maze.name] : []), ...(request.args ?? [])];
  return [
    ...[limits.fuel, limits.fuelInAll, limits.libraryWork],
    ...[limits.outputCharacters, inputEnds ? inputLinesOf(request).length : -1],
    ...[seed, clockStartMs(seed)],
    ...[args.length, ...args, maze !== undefined],
    limits.filesMb * 2 ** 20,
    ...files.flatMap(({ path, text }) => [path, text]),
  ];
}

async function converse(jvm: Jvm, referee: Referee): Promise<void> {
  const decoders = { out: new TextDecoder(), err: new TextDecoder() };
  const decode = (message: Message): Message =>
    message[0] === "out" || message[0] === "err"
      ? [message[0], message[1], decoders[message[0]].decode(Buffer.from(message[2], "latin1"), { stream: true })]
      : message;
  for (;;) {
    const batch = await jvm.receive<Message[] | "ready">();
    if (batch === "ready") return;
    const newMoves = referee.newMoves;
    const reply = referee.exchange(batch.map(decode));
    jvm.send(reply ? [...reply, referee.newMoves > newMoves ? "new move" : ""] : []);
  }
}
