import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { WorkScreen } from "../../course/review/work-screen.js";
import { shownStatus, traitsOf } from "../../grader/findings/finding.js";
import { totalsOf } from "../../grader/marks.js";
import type { Finding, Report } from "../../grader/report.js";
import type { SourceFile } from "../../sandbox/program.js";
import { explainError } from "../../text/errors.js";
import { diffView, findingCard } from "../replay/section-view.js";
import { Badge } from "../test-buttons.js";
import { openEditor } from "./code-editor.js";
import { type Fields, Form, MarksField, TextField } from "./form.js";
import type { PanelProps } from "./marking.js";
import { post } from "./requests.js";

const TRY_AFTER_MS = 400;

interface Trial {
  readonly files: readonly SourceFile[];
  readonly report?: Report;
  readonly error?: string;
}

function marksOfTests({ tests }: Report): string {
  const { score, maxScore } = totalsOf(tests);
  return `${score ?? "-"}/${maxScore}`;
}

function firstFinding({ tests }: Report): Finding | undefined {
  return tests.flatMap(({ findings }) => findings).find((finding) => !traitsOf(finding).isNotice);
}

/** What the student would get in the end. The server works it out, so that it cannot differ from the gradebook. */
function useFinalMark(id: string, trial: Trial | undefined, cost: number): string | undefined {
  const [costed, setCosted] = useState<{ trial: Trial; cost: number; report?: Report }>();
  useEffect(() => {
    if (!trial?.report || !(cost > 0)) return undefined;
    const timer = setTimeout(async () => {
      const report = await post<Report>("try", { id, files: trial.files, cost }).catch(() => undefined);
      setCosted({ trial, cost, report });
    }, TRY_AFTER_MS);
    return (): void => clearTimeout(timer);
  }, [trial, cost]);
  const isCurrent = costed && costed.trial === trial && costed.cost === cost;
  const report = cost === 0 ? trial?.report : isCurrent ? costed.report : undefined;
  return report && `${report.score ?? "-"}/${report.maxScore}`;
}

/** Edits a copy of the code, which is graded as the marker types. Nothing is saved until it is accepted. */
export function FixDialog({
  marking,
  screen,
  work,
  close,
}: PanelProps & { work: WorkScreen; close(): void }): JSX.Element {
  const [{ originals, fix, seen }] = useState({ ...work, seen: screen.seen });
  const [dialog, editor, details] = [
    useRef<HTMLDialogElement>(null),
    useRef<HTMLDivElement>(null),
    useRef<HTMLDivElement>(null),
  ];
  const blamed = firstFinding(screen.report);
  const [path, setPath] = useState((originals.find((file) => file.path === blamed?.file) ?? originals[0])?.path ?? "");
  const [start] = useState(fix?.files ?? []);
  /** Those that differ from what was handed in. */
  const [files, setFiles] = useState(start);
  const [trial, setTrial] = useState<Trial>();
  const [refusal, setRefusal] = useState<string>();
  const [cost, setCost] = useState(fix?.cost ?? 0);
  const finalMark = useFinalMark(screen.id, trial, cost);
  const latest = useRef({ files, trial: undefined as Promise<Trial> | undefined });

  const tried = (): Promise<Trial> => {
    const { files: own } = latest.current;
    latest.current.trial ??= post<Report>("try", { id: screen.id, files: own }).then(
      (report) => ({ files: own, report }),
      (error: unknown) => ({ files: own, error: explainError(error) }),
    );
    return latest.current.trial;
  };
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => {
    const original = originals.find((file) => file.path === path);
    if (!editor.current || !original) return undefined;
    const view = openEditor(editor.current, latest.current.files.find((file) => file.path === path) ?? original, {
      ...(blamed?.file === path && blamed),
      onDone: (): void => dialog.current?.querySelector<HTMLElement>("[name=cost]")?.focus(),
      onEdit(text: string): void {
        const others = latest.current.files.filter((file) => file.path !== path);
        latest.current = { files: text === original.text ? others : [...others, { path, text }], trial: undefined };
        setFiles(latest.current.files);
        setRefusal(undefined);
      },
    });
    return (): void => view.destroy();
  }, [path]);
  useEffect(() => {
    if (files.length === 0) return setTrial(undefined);
    const timer = setTimeout(async () => {
      const result = await tried();
      if (result.files === latest.current.files) setTrial(result);
    }, TRY_AFTER_MS);
    return (): void => clearTimeout(timer);
  }, [files]);
  const report = trial?.report ?? screen.report;
  useLayoutEffect(() => {
    const [finding, diff] = [firstFinding(report), trial?.report?.fix?.diff];
    details.current?.replaceChildren(
      ...(diff ? [diffView(diff)] : []),
      ...(finding ? [findingCard(finding, true)] : []),
    );
  }, [report]);

  const accept = async ({ number, text }: Fields): Promise<boolean> => {
    const result = latest.current.files.length > 0 ? await tried() : undefined;
    const unfit =
      result?.report?.status === "error"
        ? "The grader could not run this copy, so it cannot be accepted."
        : result?.error;
    const step = result && ({ do: "fix", files: result.files, cost: number("cost"), note: text("note") } as const);
    const isSaved =
      !!step && !unfit && (await marking.act(() => [step], { typedFor: screen.id, isOwnWork: true, seen }));
    if (isSaved) close();
    else setRefusal(result ? (unfit ?? marking.error) : "Nothing has been changed yet.");
    return isSaved;
  };
  const leave = (event: Event): void => {
    event.preventDefault();
    if (files === start || files.length === 0 || confirm("Throw this fix away?")) close();
  };
  const isBusy = files.length > 0 && trial?.files !== files;
  return (
    <dialog
      ref={dialog}
      class="fix"
      aria-label="Try a fix"
      onCancel={leave}
      onClose={close}
      data-unsaved={files !== start && files.length > 0}
    >
      <div class="panel">
        <div class="files">
          {originals.map((file) => (
            <button type="button" key={file.path} aria-pressed={file.path === path} onClick={() => setPath(file.path)}>
              {file.path}
            </button>
          ))}
        </div>
        <div class="text" ref={editor} />
      </div>
      <div class="trial">
        <h2>Try a fix for {screen.name}</h2>
        <p class="quiet">
          This is a copy. The original stays as it was handed in, and the student sees the difference.
        </p>
        <p class="total" role="status">
          {isBusy ? "Grading the copy…" : trial?.report ? `With this fix: ${marksOfTests(report)}` : ""}{" "}
          <span class="quiet">Now: {marksOfTests(screen.report)}</span>
        </p>
        <Form label="Accept the fix" save={accept}>
          <MarksField name="cost" label="Cost of the fix" value={fix?.cost} hint="Cost" onType={setCost} />
          <TextField name="note" label="What was fixed" value={fix?.note} hint="What was fixed, for the student" />
          <button type="submit" class="primary">
            Accept
          </button>
          <button type="button" onClick={leave}>
            Close
          </button>
        </Form>
        <p class="quiet">
          {finalMark && !isBusy ? (
            <strong>After the cost and any penalty, the student gets {finalMark}.</strong>
          ) : (
            "The cost comes off that, and then any penalty."
          )}{" "}
          <kbd>Ctrl</kbd> <kbd>Enter</kbd> goes from the code to the cost.
        </p>
        {(refusal ?? trial?.error) && (
          <p class="warning" role="alert">
            {refusal ?? trial?.error}
          </p>
        )}
        <ul class={isBusy ? "parts old" : "parts"}>
          {report.tests.map((test) => (
            <li key={test.id}>
              <Badge status={shownStatus(test)} />
              {test.id} {test.score ?? "-"}/{test.maxScore}
            </li>
          ))}
        </ul>
        <div class="run" ref={details} />
      </div>
    </dialog>
  );
}
