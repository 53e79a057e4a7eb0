// The address holds the statement. It stands after the #, which a browser never sends to the host.

import { useEffect, useState } from "preact/hooks";

import type { Source } from "./engine/protocol";

/** Some browsers refuse to change the address many times a second. */
const PAUSE_MS = 300;

function read(): Source | undefined {
  const values = new URLSearchParams(location.hash.slice(1));
  // A box gives back only these line ends, and an error's place is found by comparing the texts.
  const text = values.get("statement")?.replace(/\r\n?/g, "\n");
  return text === undefined ? undefined : { text, offset: values.get("offset") ?? "" };
}

function write({ text, offset }: Source): void {
  const values = new URLSearchParams(offset ? { statement: text, offset } : { statement: text });
  history.replaceState(null, "", `#${values}`);
}

export function useSourceInAddress(initial: Source): [Source, (source: Source) => void] {
  const [source, setSource] = useState(() => read() ?? initial);
  useEffect(() => {
    const timer = setTimeout(() => write(source), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [source]);
  useEffect(() => {
    const follow = () => setSource(read() ?? initial);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [initial]);
  return [source, setSource];
}
