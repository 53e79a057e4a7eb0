import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";

import type { Job } from "../engine/job";
import type { Request } from "../engine/protocol";
import { type Control, HeldFiles } from "../engine/useJob";
import { forThePage } from "./flags";
import { Fault, Notices } from "./Messages";
import { Progress, counted } from "./Progress";
import { useBlobUrl } from "./useBlobUrl";

/** For a job that has not yet found out where. */
const MISMATCH = {
  message: "the terms disagree with a witness",
  help: "with fewer terms, the comparison shows the place sooner",
};

interface Props {
  control: Control;
  /** What the boxes ask for now. */
  request?: Request;
  children?: ComponentChildren;
}

/** What every tool shows of its job: how far it is, what it says, and the file that it has made. */
export function Outcome({ control, request, children }: Props) {
  const { job } = control;
  if (!job) return null;
  const { report, failure, file, mismatch } = job.results;
  const blob = job.file();
  return (
    <div class="outcome" tabIndex={-1}>
      {request && <Outdated job={job} request={request} />}
      <Progress control={control} />
      <div role="status">
        {report && <pre>{report.lines.map(forThePage).join("\n")}</pre>}
        {job.status === "stopped" && <p>Stopped.</p>}
      </div>
      {mismatch && !failure?.isMismatch && <Fault failure={MISMATCH} />}
      {failure && <Fault failure={failure} />}
      {blob && file && (
        <p>
          <Download blob={blob} name={file.name} />
          {job.status !== "done" && ` It has the ${counted(job.lineCount, "term")} so far.`}
        </p>
      )}
      <Notices notices={job.notices} />
      {children}
    </div>
  );
}

function Outdated({ job, request }: { job: Job; request: Request }) {
  const files = useContext(HeldFiles);
  const differ = (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b);
  const [used, now] = [job.request, request].map((it) => ("source" in it ? it.source : undefined));
  if (used && differ(used, now)) {
    return (
      <p class="outdated">
        This is for an earlier statement: <code>{used.text}</code>
        {used.offset && `, with offset ${used.offset}`}
      </p>
    );
  }
  const changed = job.files !== files ? "files" : differ(job.request, request) && "boxes";
  return changed && <p class="outdated">This is from before you changed the {changed}.</p>;
}

function Download({ blob, name }: { blob: Blob; name: string }) {
  return (
    <a class="button primary" href={useBlobUrl(blob)} download={name}>
      Download {name}
    </a>
  );
}
