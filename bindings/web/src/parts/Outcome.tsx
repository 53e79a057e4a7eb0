import type { ComponentChildren } from "preact";

import type { Source } from "../engine/protocol";
import type { Control } from "../engine/useJob";
import { forThePage } from "./flags";
import { Fault, Notices } from "./Messages";
import { Progress, counted } from "./Progress";
import { useBlobUrl } from "./useBlobUrl";

interface Props {
  control: Control;
  /** What is in the box now. */
  source?: Source;
  children?: ComponentChildren;
}

/** What every tool shows of its job: how far it is, what it says, and the file that it has made. */
export function Outcome({ control, source, children }: Props) {
  const { job } = control;
  if (!job) return null;
  const { report, failure, file } = job.results;
  const used = "source" in job.request ? job.request.source : undefined;
  const isOutdated = source && used && (used.text !== source.text || used.offset !== source.offset);
  const blob = job.file();
  return (
    <div class="outcome">
      {isOutdated && (
        <p class="outdated">
          This is for an earlier statement: <code>{used.text}</code>
          {used.offset && `, with offset ${used.offset}`}
        </p>
      )}
      <Progress control={control} />
      <div role="status">
        {report && <pre>{report.lines.map(forThePage).join("\n")}</pre>}
        {job.status === "stopped" && <p>Stopped.</p>}
      </div>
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

function Download({ blob, name }: { blob: Blob; name: string }) {
  return (
    <a class="button primary" href={useBlobUrl(blob)} download={name}>
      Download {name}
    </a>
  );
}
