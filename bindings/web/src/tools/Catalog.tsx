import { useState } from "preact/hooks";

import type { Source } from "../engine/protocol";
import { useLiveJob } from "../engine/useJob";
import { Box } from "../parts/Box";
import { Outcome } from "../parts/Outcome";
import { counted } from "../parts/Progress";

export function Catalog({ onChoose }: { onChoose: (source: Source) => void }) {
  const [word, setWord] = useState("");
  const control = useLiveJob({ job: "catalog", word });
  const listings = control.job?.results.listings?.listings;
  return (
    <>
      <Box
        label="Search the catalog"
        hint="a word or an A-number"
        value={word}
        onChange={setWord}
      />
      <Outcome control={control} />
      {listings && (
        <p class="hint" role="status">
          {counted(listings.length, "sequence")}
        </p>
      )}
      <ul class="listings">
        {listings?.map(({ labels, name }, at) => (
          <li key={at}>
            <button type="button" onClick={() => onChoose({ text: labels[0] ?? "", offset: "" })}>
              <b>{labels.join(", ")}</b> {name}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
