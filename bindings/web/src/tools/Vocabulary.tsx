import { useState } from "preact/hooks";

import { useLiveJob } from "../engine/useJob";
import { Box } from "../parts/Box";
import { Outcome } from "../parts/Outcome";
import { Prose } from "../parts/Prose";

export function Vocabulary() {
  const [word, setWord] = useState("");
  const control = useLiveJob({ job: "vocabulary", word });
  const found = control.job?.results.excerpts;
  return (
    <>
      <Box
        label="Search the vocabulary"
        hint="sigma, partial sums"
        value={word}
        onChange={setWord}
      />
      <Outcome control={control} />
      {found?.excerpts.map(({ heading, passages }, at) => (
        <section key={at}>
          <h3>{heading}</h3>
          {passages.map((cells, at) => (
            <Passage key={at} cells={cells} />
          ))}
        </section>
      ))}
      {found && word.trim() && !found.excerpts.length && (
        <p role="status">The notation has no such word.</p>
      )}
      {!!found?.suggestions.length && (
        <div class="chips" role="group" aria-label="See also">
          <span aria-hidden="true">See:</span>
          {found.suggestions.map((other, at) => (
            <button key={at} type="button" onClick={() => setWord(other)}>
              {other}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

/** A paragraph, an example of the command, or a row of a table. */
function Passage({ cells: [first, ...rest] }: { cells: [string, string][] }) {
  const text = first?.[1] ?? "";
  if (text.startsWith("    ")) return <pre>{text.replace(/^ {4}/gm, "")}</pre>;
  return (
    <div class="passage">
      <Prose text={text.replace(/\n(?!- )/g, " ")} />
      {rest.map(
        ([heading, cell]) =>
          cell && (
            <div key={heading} class="cell">
              <i>{heading}:</i> <Prose text={cell} />
            </div>
          ),
      )}
    </div>
  );
}
