import { type JSX, render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Overview } from "../../course/review/overview.js";
import { explainError } from "../../text/errors.js";
import { counted } from "../../text/words.js";
import { classPanels, navigationTo } from "../dashboard/all-panels.js";
import { StudentLinks } from "../dashboard/student-links.js";
import { element } from "../element.js";
import { get, queryText, SETUP } from "../review/requests.js";
import { Banners, FilesStatus, useStatus } from "../review/status.js";

const share = new URLSearchParams(location.search).get("share") ?? SETUP.share;
const USUAL_SHARES = [2, 3, 4].flatMap((all) => Array.from({ length: all }, (_, own) => `${own + 1}/${all}`));

document.body.replaceChildren();
render(<App />, document.body);

function markingAddress(id: string, more: { test?: string; cluster?: string } = {}): string {
  return `mark#${queryText({ id, share, ...more })}`;
}

function App(): JSX.Element {
  const status = useStatus();
  const [overview, setOverview] = useState<Overview>();
  const [error, setError] = useState<string>();
  useEffect(() => {
    if (!status || status.revision < 0) return;
    get<Overview>("overview", { share }).then(setOverview, (cause: unknown) => setError(explainError(cause)));
  }, [status?.revision]);
  const isReadOnly = status?.isReadOnly ?? false;
  return (
    <>
      <header>
        <h1>{overview?.dashboard.title}</h1>
        <FilesStatus status={status} />
        <Banners texts={[error, status?.problem, status?.notice]} />
      </header>
      {overview && <Start overview={overview} isReadOnly={isReadOnly} />}
      {overview && <Panels overview={overview} isReadOnly={isReadOnly} />}
    </>
  );
}

interface Props {
  readonly overview: Overview;
  readonly isReadOnly: boolean;
}

function Start({ overview: { open, count, sections, clusters, dashboard }, isReadOnly }: Props): JSX.Element {
  const link = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => link.current?.focus({ preventScroll: true }), []);
  const first = open[0] ?? dashboard.students[0]?.id;
  const shares = new Set(["", ...sections.map((name) => `section:${name}`), ...USUAL_SHARES, SETUP.share, share]);
  const nameOf = (one: string): string =>
    one.replace(/^section:/, "Section ").replace(/^(\d+)\/(\d+)$/, "Share $1 of $2") || "Everyone";
  return (
    <section class="start" aria-label="Start">
      <div class="tools">
        {first !== undefined && (
          <a class="go" ref={link} href={markingAddress(first)}>
            {open.length > 0 && !isReadOnly ? "Start marking" : "Look through the work"}
          </a>
        )}
        <p class="waiting">
          {open.length} of {counted(count, "student")} {open.length === 1 ? "is" : "are"} waiting for a person.
        </p>
        <label>
          Your part of the class{" "}
          <select
            value={share}
            onChange={(event) => location.assign(`./?${queryText({ share: event.currentTarget.value })}`)}
          >
            {[...shares].map((one) => (
              <option key={one} value={one}>
                {nameOf(one)}
              </option>
            ))}
          </select>
        </label>
      </div>
      {clusters.length > 0 && !isReadOnly && (
        <details
          open={clusters.some((cluster) => cluster.kind === "question" && cluster.open > 0) || clusters.length <= 4}
        >
          <summary>
            Decide together: {counted(clusters.length, "set")} of students with the same question or mistake
          </summary>
          <ul>
            {clusters.map(({ id, kind, title, first, count, open }) => (
              <li key={id}>
                <a href={markingAddress(first, { cluster: id })}>
                  {counted(count, "student")} with the same {kind}
                </a>
                {kind === "question" && `, ${open} open`}: {title}
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

/** They are made again only when they change, since that shuts whatever the marker has opened in them. */
function Panels({ overview: { dashboard }, isReadOnly }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const links = new StudentLinks(dashboard.students, ({ id }, { folder, test }) =>
      folder === "feedback" ? `page/feedback?${queryText({ id })}` : markingAddress(id, { test }),
    );
    const wasSearching = document.activeElement?.matches("[type=search]");
    // A folder with no records does not say what was similar.
    const panels = classPanels(dashboard, links).filter(({ id }) => !isReadOnly || id !== "similarity");
    host.current?.replaceChildren(navigationTo(panels), element("main", {}, ...panels));
    if (wasSearching) host.current?.querySelector<HTMLElement>("[type=search]")?.focus();
  }, [JSON.stringify(dashboard), isReadOnly]);
  return <div ref={host} />;
}
