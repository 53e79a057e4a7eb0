import { useState } from "preact/hooks";

import type { Extent, Request, Source } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { Action } from "../parts/Action";
import { ExtentBoxes } from "../parts/ExtentBoxes";
import { Outcome } from "../parts/Outcome";

export function BFile({ source }: { source: Source }) {
  const [extent, setExtent] = useState<Extent>({});
  const control = useJob();
  const request: Request = { job: "bfile", source, extent };
  return (
    <>
      <Action label="Make the b-file" source={source} onStart={() => control.start(request)}>
        <p>
          If the sequence has an A-number, its terms are compared with the published ones that are
          built in, or among your files.
        </p>
        <ExtentBoxes extent={extent} onChange={setExtent} />
      </Action>
      <Outcome control={control} request={request} />
    </>
  );
}
