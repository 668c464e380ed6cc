import { type JSX, render } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { AppStatus } from "../../course/review/app.js";
import type { StudentScreen } from "../../course/review/student-screen.js";
import type { WorkScreen } from "../../course/review/work-screen.js";
import { listenForKeys } from "../replay/keys.js";
import type { Player } from "../replay/player.js";
import { mostTelling } from "../replay/section-view.js";
import { SourceView } from "../replay/source-view.js";
import { CodePane } from "./code-pane.js";
import { FixDialog } from "./fix-dialog.js";
import { type Controls, goToNextOpen, handleKey, isTyping, KeysDialog } from "./keys.js";
import { hasDrafts, Marking } from "./marking.js";
import { MarksPanel } from "./marks-panel.js";
import { ReplayPane } from "./replay-pane.js";
import { queryText } from "./requests.js";
import { Banners, FilesStatus, useStatus } from "./status.js";

const draw = (): void => render(<App />, document.body);
const marking = new Marking(draw);
const player: { current: Player | undefined } = { current: undefined };

document.body.replaceChildren();
listenForKeys((key) => (isTyping() ? undefined : player.current?.actionFor(key)));
addEventListener("popstate", () => marking.open());
addEventListener("beforeunload", (event) => hasDrafts() && event.preventDefault());
void marking.open();

function App(): JSX.Element {
  const { screen, work, error, saves } = marking;
  const status = useStatus(saves);
  useEffect(() => {
    if (screen && status && status.revision > screen.revision) marking.refresh();
  }, [status]);
  return (
    <>
      <Header screen={screen} status={status} />
      <Banners texts={[error, status?.problem, status?.notice, screen?.behind]} />
      {screen && work && <Student key={screen.id} screen={screen} work={work} />}
    </>
  );
}

function Header({ screen, status }: { screen?: StudentScreen; status?: AppStatus }): JSX.Element {
  const overview = (
    <a class="overview" href={`./?${queryText({ share: marking.route.share })}`}>
      Overview
    </a>
  );
  if (!screen) return <header>{overview}</header>;
  const { id, name, section, place, last } = screen;
  document.title = `${name}: ${screen.assignment}`;
  return (
    <header>
      {overview}
      <h1>
        {name} <span class="name">{[name !== id && id, section].filter(Boolean).join(", ")}</span>
      </h1>
      <p class="row grow">
        <button
          type="button"
          aria-label="The student before"
          title="K"
          disabled={!place.previous}
          onClick={() => marking.go(({ place }) => place.previous)}
        >
          ‹
        </button>
        <span class="quiet">{place.number > 0 ? `${place.number} of ${place.count}` : "Not in your share"}</span>
        <button
          type="button"
          aria-label="The next student"
          title="J"
          disabled={!place.next}
          onClick={() => marking.go(({ place }) => place.next)}
        >
          ›
        </button>
        <button type="button" class="primary" onClick={() => goToNextOpen(marking)}>
          Next waiting ({place.open}) <kbd>N</kbd>
        </button>
        <button type="button" disabled={!last} title={last && `Undo ${last.text}`} onClick={() => marking.undo()}>
          Undo <kbd>U</kbd>
        </button>
        <span class="said" role="status">
          {marking.said}
        </span>
      </p>
      <FilesStatus status={status} />
    </header>
  );
}

function Student({ screen, work }: { screen: StudentScreen; work: WorkScreen }): JSX.Element {
  const { id, sections, totals, isReadOnly } = screen;
  const view = useMemo(() => new SourceView(work.files), [work]);
  const runs = new Set(work.runs.map(([test]) => test));
  const usual = sections.find(({ status }) => status === "review") ?? mostTelling(sections, (one) => runs.has(one.id));
  const [wanted, choose] = useState(marking.route.id === id ? marking.route.test : undefined);
  const section = sections.find((one) => one.id === wanted) ?? usual;
  const [dialog, setDialog] = useState<"fix" | "keys">();
  const controls: Controls = {
    marking,
    turnTest: (by: number): void =>
      choose(sections.at((sections.findIndex(({ id }) => id === section?.id) + by) % sections.length)?.id),
    showKeys: (): void => setDialog("keys"),
  };
  useLayoutEffect(() => {
    document.onkeydown = (event): void => handleKey(event, controls);
  });
  const page = (folder: string): string => `page/${folder}?${queryText({ id })}`;
  const close = (): void => setDialog(undefined);
  return (
    <main class={isReadOnly ? "marking read-only" : "marking"}>
      <CodePane marking={marking} screen={screen} view={view} />
      {isReadOnly ? (
        <StoredReplay address={page("replays")} view={view} />
      ) : (
        <ReplayPane screen={screen} work={work} section={section} view={view} player={player} choose={choose} />
      )}
      <aside aria-label="Marks">
        <section aria-label="Score">
          <p class="total">{totals.at(-1)}</p>
          {(isReadOnly ? [...screen.report.notes, ...totals.slice(0, -1)] : totals.slice(0, -1)).map((line) => (
            <p key={line}>{line}</p>
          ))}
          <p class="row">
            <a href={page("feedback")} target="_blank" rel="noreferrer">
              The student's view
            </a>
            <button type="button" class="link" onClick={() => setDialog("keys")}>
              Keys <kbd>?</kbd>
            </button>
          </p>
        </section>
        {!isReadOnly && (
          <MarksPanel marking={marking} screen={screen} shown={section?.id} tryFix={() => setDialog("fix")} />
        )}
      </aside>
      {dialog === "fix" && <FixDialog marking={marking} screen={screen} work={work} close={close} />}
      {dialog === "keys" && <KeysDialog close={close} />}
    </main>
  );
}

/** An earlier release packed its runs in another way, and its own page can still play them. */
function StoredReplay({ address, view }: { address: string; view: SourceView }): JSX.Element {
  useLayoutEffect(() => view.show(undefined, false), [view]);
  return <iframe title="The replays" sandbox="allow-scripts" src={address} />;
}
