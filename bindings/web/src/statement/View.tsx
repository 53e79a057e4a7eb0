import { Fragment } from "preact";
import { useMemo } from "preact/hooks";

import type { Reading } from "../engine/protocol";
import type { Control } from "../engine/useJob";
import { Copy } from "../parts/Copy";
import { Notices } from "../parts/Messages";
import { Progress } from "../parts/Progress";
import { Prose } from "../parts/Prose";
import { useBlobUrl } from "../parts/useBlobUrl";

const LONG_MS = 2000;

export function View({ control }: { control: Control }) {
  const { job } = control;
  if (!job) return null;
  const { reading, table, plot } = job.results;
  const terms = job.terms.join(", ");
  const isAbridged = terms.includes("...");
  const isStuck = job.status === "running" && !reading && performance.now() - job.started > LONG_MS;
  // The reading lists each convention by itself.
  const notices = job.notices.filter(({ text }) => !reading || !text.startsWith("by convention"));
  return (
    <div class="view" tabIndex={-1} aria-busy={job.status === "running"}>
      {reading?.title && <p class="title">{reading.title}</p>}
      {terms && (
        <section aria-label="Terms">
          <div class="heading">
            <h2>Terms</h2>
            {!isAbridged && <Copy text={terms} what="the terms" />}
          </div>
          <p class="terms">{terms}</p>
        </section>
      )}
      <Progress control={control} />
      {isStuck && (
        <p class="hint">To choose an offset, the first terms are tried. Giving one may help.</p>
      )}
      {job.status === "stopped" && <p role="status">Stopped.</p>}
      <Notices notices={notices.filter((it) => !it.isOfPlot)} />
      {table && <Rows cells={table.cells} />}
      {reading && <HowItWasRead reading={reading} />}
      {plot && <Plot svg={plot.svg} />}
      <Notices notices={notices.filter((it) => it.isOfPlot)} />
    </div>
  );
}

function HowItWasRead({ reading: { definition, fields } }: { reading: Reading }) {
  return (
    <section aria-label="How it was read">
      <h2>How it was read</h2>
      <dl>
        {fields.map(([heading, text], at) => (
          <Fragment key={at}>
            <dt>{heading}</dt>
            <dd>{heading === "read as" ? <code>{text}</code> : <Prose text={text} />}</dd>
          </Fragment>
        ))}
      </dl>
      {definition && (
        <details>
          <summary>Its definition, which you can paste into the box and change</summary>
          <pre>{definition.trim()}</pre>
        </details>
      )}
    </section>
  );
}

function Rows({ cells: [header, ...rows] }: { cells: string[][] }) {
  return (
    <section aria-label="Rows">
      <h2>Rows</h2>
      <div class="scrolling" tabIndex={0} role="group" aria-label="Table of rows">
        <table>
          <thead>
            <tr>
              {header?.map((heading, at) => (
                <th key={at} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([n, ...terms]) => (
              <tr key={n}>
                <th scope="row">{n}</th>
                {terms.map((term, at) => (
                  <td key={at}>{term}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

/** As an image, the SVG can neither run nor load anything. */
function Plot({ svg }: { svg: string }) {
  const url = useBlobUrl(useMemo(() => new Blob([svg], { type: "image/svg+xml" }), [svg]));
  return <img class="plot" src={url} width={960} height={600} alt="A plot of the terms" />;
}
