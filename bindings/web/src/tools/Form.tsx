import { useState } from "preact/hooks";

import type { Details, Extent, Request, Source } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { Action } from "../parts/Action";
import { Box } from "../parts/Box";
import { Copy } from "../parts/Copy";
import { ExtentBoxes } from "../parts/ExtentBoxes";
import { Outcome } from "../parts/Outcome";

const LANGUAGES = { pari: "PARI/GP", python: "Python" };

const SHAPES = {
  "": "as stated",
  list: "a list",
  triangle: "a triangle",
  irregular: "an irregular triangle",
  array: "an array by antidiagonals",
  digits: "the digits of a constant",
};

const NO_DETAILS: Details = { author: "", id: "", name: "", shape: null, languages: ["pari"] };

export function Form({ source }: { source: Source }) {
  const [details, setDetails] = useState(NO_DETAILS);
  const [extent, setExtent] = useState<Extent>({});
  const control = useJob();
  const request: Request = { job: "submit", source, extent, details };
  return (
    <>
      <Action label="Fill in the form" source={source} onStart={() => control.start(request)}>
        <p>The fields of a submission to the OEIS, ready to paste, and its b-file.</p>
        <DetailBoxes details={details} onChange={setDetails} />
        <ExtentBoxes extent={extent} onChange={setExtent} without="from" />
      </Action>
      <Outcome control={control} request={request}>
        {control.job?.results.form?.fields.map(({ heading, lines }) => (
          <section key={heading} aria-label={heading}>
            <div class="heading">
              <h3>{heading}</h3>
              <Copy text={lines.join("\n")} what={heading} />
            </div>
            <pre>{lines.join("\n")}</pre>
          </section>
        ))}
      </Outcome>
    </>
  );
}

function DetailBoxes({ details, onChange }: { details: Details; onChange: (it: Details) => void }) {
  const { author, id, name, shape, languages } = details;
  const change = (part: Partial<Details>) => onChange({ ...details, ...part });
  const toggled = (one: string) =>
    Object.keys(LANGUAGES).filter((it) => languages.includes(it) !== (it === one));
  return (
    <>
      <div class="boxes wide">
        <Box
          label="Author"
          hint="Your Name"
          value={author}
          onChange={(author) => change({ author })}
        />
        <Box label="Id" hint="its A-number, if any" value={id} onChange={(id) => change({ id })} />
        <Box label="Name" hint="the statement" value={name} onChange={(name) => change({ name })} />
        <label class="box">
          Shape of bare terms
          <select
            value={shape ?? ""}
            onChange={(event) => change({ shape: event.currentTarget.value || null })}
          >
            {Object.entries(SHAPES).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
      </div>
      <fieldset>
        <legend>Programs</legend>
        {Object.entries(LANGUAGES).map(([language, label]) => (
          <label key={language} class="check">
            <input
              type="checkbox"
              checked={languages.includes(language)}
              onChange={() => change({ languages: toggled(language) })}
            />
            {label}
          </label>
        ))}
      </fieldset>
    </>
  );
}
