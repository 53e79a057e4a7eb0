import type { Failure, Notice } from "../engine/protocol";
import { forThePage } from "./flags";
import { Prose } from "./Prose";

/** How much of a long text is shown on each side of a fault. */
const AROUND = 200;

export function Notices({ notices }: { notices: Notice[] }) {
  if (!notices.length) return null;
  return (
    <ul class="notices">
      {notices.map(({ label, text }) => (
        <li key={text} class={label?.toLowerCase()}>
          {label && <b>{label}: </b>}
          <Prose text={forThePage(text)} />
        </li>
      ))}
    </ul>
  );
}

export function Fault({ failure: { message, help, place } }: { failure: Failure }) {
  return (
    <div class="fault" role="alert">
      <p>
        <b>Error:</b> <Prose text={forThePage(message)} />
      </p>
      {place && (
        <pre>
          {place.file}: {place.parts[0].split("\n").at(-1)?.slice(-AROUND)}
          <mark>{place.parts[1] || " "}</mark>
          {place.parts[2].split("\n")[0]?.slice(0, AROUND)}
        </pre>
      )}
      {help && (
        <p>
          <b>Help:</b> <Prose text={forThePage(help)} />
        </p>
      )}
    </div>
  );
}
