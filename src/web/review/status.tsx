import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AppStatus } from "../../course/review/app.js";
import { GONE, get, SETUP } from "./requests.js";

const ASK_EVERY_MS = 1000;
const FILES = {
  current: "Gradebook and feedback are up to date",
  updating: "Updating the gradebook and feedback…",
  behind: "Gradebook and feedback are behind",
};

/** It is asked for afresh whenever `trigger` changes, so that "up to date" never outlives a decision. */
export function useStatus(trigger?: unknown): AppStatus | undefined {
  const [answer, setAnswer] = useState<{ status: AppStatus; trigger: unknown }>();
  useEffect(() => {
    let timer: number | undefined;
    let isWanted = true;
    const ask = async (): Promise<void> => {
      const gone: AppStatus = { revision: -1, isReadOnly: false, files: "behind", problem: GONE };
      const status = await get<AppStatus>("status").catch(() => gone);
      if (!isWanted) return;
      setAnswer({ status, trigger });
      timer = window.setTimeout(ask, ASK_EVERY_MS);
    };
    // Just after a decision the answer is known, and the next student may be waiting to be drawn.
    timer = window.setTimeout(ask, answer ? ASK_EVERY_MS / 2 : 0);
    return (): void => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [trigger]);
  const isOld = answer?.status.files === "current" && answer.trigger !== trigger;
  return isOld ? { ...answer.status, files: "updating" } : answer?.status;
}

export function FilesStatus({ status }: { status?: AppStatus }): JSX.Element {
  return (
    <p class={`files-status ${status?.files ?? ""}`}>
      Marking as <b>{SETUP.marker}</b>
      {status && <span>{status.isReadOnly ? "Read only" : FILES[status.files]}</span>}
    </p>
  );
}

export function Banners({ texts }: { texts: readonly (string | undefined)[] }): JSX.Element {
  return (
    <div class="banners" role="alert">
      {[...new Set(texts)].map((text) => text && <p key={text}>{text}</p>)}
    </div>
  );
}
