// Gives a part of the page a worker of its own, and draws that part again as its job goes on.

import { createContext } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";

import { Job } from "./job";
import type { HeldFile, Request } from "./protocol";
import { Runner } from "./runner";

const REDRAW_MS = 100;

/** How long typing has to pause. */
const PAUSE_MS = 120;

export const HeldFiles = createContext<HeldFile[]>([]);

export interface Control {
  job: Job | undefined;
  start: (request: Request) => void;
  stop: () => void;
  clear: () => void;
}

export function useJob(): Control {
  const files = useContext(HeldFiles);
  const [{ job }, show] = useState<{ job?: Job }>({});
  const own = useMemo(() => ({ runner: new Runner(), latest: undefined as Job | undefined }), []);
  useEffect(() => () => own.runner.close(), [own]);

  // The job before stays in view for a moment, so that a quick one replaces it without a flicker.
  function start(request: Request): void {
    const next = (own.latest = new Job(request, files));
    const timer = setInterval(() => {
      if (own.latest === next && next.status === "running") show({ job: next });
      else clearInterval(timer);
    }, REDRAW_MS);
    own.runner.run(request, files, (event) => {
      next.take(event);
      if (next.status !== "running") show({ job: next });
    });
  }

  function stop(): void {
    own.runner.stop();
    if (own.latest?.status === "running") own.latest.status = "stopped";
    show({ job: own.latest });
  }

  function clear(): void {
    own.latest = undefined;
    stop();
  }

  return { job, start, stop, clear };
}

/** A job that starts by itself whenever the request or the files change. */
export function useLiveJob(request: Request | undefined): Control {
  const control = useJob();
  const files = useContext(HeldFiles);
  useEffect(() => {
    if (!request) return control.clear();
    const timer = setTimeout(() => control.start(request), control.job ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [JSON.stringify(request), files]);
  return control;
}
