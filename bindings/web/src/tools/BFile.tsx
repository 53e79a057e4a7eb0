import { useState } from "preact/hooks";

import type { Extent, Source } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { Action } from "../parts/Action";
import { ExtentBoxes } from "../parts/ExtentBoxes";
import { Outcome } from "../parts/Outcome";

export function BFile({ source }: { source: Source }) {
  const [extent, setExtent] = useState<Extent>({});
  const control = useJob();
  const start = () => control.start({ job: "bfile", source, extent });
  return (
    <>
      <Action label="Make the b-file" source={source} onStart={start}>
        <p>Each term is compared with the published ones that are built in, or among your files.</p>
        <ExtentBoxes extent={extent} onChange={setExtent} />
      </Action>
      <Outcome control={control} source={source} />
    </>
  );
}
