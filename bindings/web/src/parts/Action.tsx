import type { ComponentChildren } from "preact";

import type { Source } from "../engine/protocol";

interface Props {
  label: string;
  source: Source;
  onStart: () => void;
  children?: ComponentChildren;
}

/** Boxes, and the button that starts a job on the statement. Enter in a box presses it too. */
export function Action({ label, source, onStart, children }: Props) {
  function onSubmit(event: Event): void {
    event.preventDefault();
    onStart();
  }

  return (
    <form onSubmit={onSubmit}>
      {children}
      <button class="primary" disabled={!source.text.trim()}>
        {label}
      </button>
    </form>
  );
}
