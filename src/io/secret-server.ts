import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono, type MiddlewareHandler } from "hono";
import { errorCode, explainError, InputError } from "../text/errors.js";

const LOOPBACK = "127.0.0.1";

export interface Served {
  /** Whoever has it can use the app. */
  readonly address: string;
  close(): void;
}

/** Serves an app to this machine alone, under a path that nobody can guess. Port 0 is any that is free. */
export async function serveInSecret(app: Hono, wantedPort: number): Promise<Served> {
  const server = createServer();
  await once(server.listen(wantedPort, LOOPBACK), "listening").catch((error: unknown) => {
    const cause = errorCode(error) === "EADDRINUSE" ? "another program is using it" : explainError(error);
    throw new InputError(`port ${wantedPort} cannot be used: ${cause}. Leave --port out to get a free one.`);
  });
  const { port } = server.address() as AddressInfo;
  // A cookie would be sent to every other port of this machine too, so the secret is in the path.
  const secret = randomBytes(24).toString("base64url");
  const guarded = new Hono({ strict: false }).use(guard(port, secret)).route(`/${secret}`, app);
  server.on("request", getRequestListener(guarded.fetch, { overrideGlobalObjects: false }));
  return {
    address: `http://${LOOPBACK}:${port}/${secret}/`,
    close(): void {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Another site can point a name of its own at this machine, or have the browser post here. Host and Origin tell. */
function guard(port: number, secret: string): MiddlewareHandler {
  const hosts = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  return async (context, next): Promise<Response | undefined> => {
    const { host = "", origin } = context.req.header();
    if (!hosts.includes(host) || (origin !== undefined && origin !== `http://${host}`)) {
      return context.text("This request came by way of another site or address, so it is refused.", 403);
    }
    const { pathname } = new URL(context.req.url);
    const [given, wanted] = [Buffer.from(pathname.split("/")[1] ?? ""), Buffer.from(secret)];
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) {
      return context.text("Open the whole address that mazegrade printed. It is a new one at each start.", 403);
    }
    if (pathname === `/${secret}`) return context.redirect(`${pathname}/`);
    await next();
    context.header("Cache-Control", "no-store");
    context.header("Referrer-Policy", "same-origin");
    context.header("X-Content-Type-Options", "nosniff");
    context.header("X-Frame-Options", "SAMEORIGIN");
    return undefined;
  };
}
