import { EventEmitter, once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Hono } from "hono";
import type { Rubric } from "../grader/rubric/rubric.js";
import type { StudentView } from "../grader/student-view.js";
import { serveInSecret } from "../io/secret-server.js";
import { writeAtomically } from "../io/write-atomically.js";
import { reportPage } from "../reports/html.js";
import { pageData } from "../reports/page-data.js";
import { openInBrowser } from "./terminal.js";

interface Flags {
  readonly watch?: boolean;
  readonly format: string;
  readonly out?: string;
}

/** What `test --open` does with each result. With `--watch` the page is served, so that it can hear of the next one. */
export class PageOpener {
  readonly #rubric: Rubric;
  readonly #flags: Flags;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #page = { version: 0, html: "" };
  #address: string | undefined;

  constructor(rubric: Rubric, flags: Flags) {
    this.#rubric = rubric;
    this.#flags = flags;
  }

  async show(view: StudentView): Promise<void> {
    const version = this.#page.version + 1;
    const liveVersion = this.#flags.watch ? version : undefined;
    this.#page = { version, html: reportPage({ ...pageData(view, this.#rubric), liveVersion }) };
    this.#changes.emit("change");
    this.#address ??= this.#flags.watch ? await this.#serve() : this.#write();
    process.stderr.write(`\nThe replay is at ${this.#address}\n`);
    if (version === 1) await openInBrowser(this.#address);
  }

  async #serve(): Promise<string> {
    const app = new Hono()
      .get("/", (context) => context.html(this.#page.html))
      .get("/after/:version", async (context) => {
        if (Number(context.req.param("version")) === this.#page.version) await once(this.#changes, "change");
        return context.body(null, 204);
      });
    return (await serveInSecret(app, 0)).address;
  }

  #write(): string {
    const { format, out } = this.#flags;
    if (out && format === "html") return pathToFileURL(resolve(out)).href;
    const file = join(mkdtempSync(join(tmpdir(), "mazegrade-replay-")), "report.html");
    writeAtomically(file, this.#page.html);
    return pathToFileURL(file).href;
  }
}
