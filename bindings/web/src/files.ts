// The files that the user drops, chooses or pastes. They stay in memory until the page is closed.

import { useState } from "preact/hooks";

import type { HeldFile } from "./engine/protocol";
import { Runner } from "./engine/runner";

const MOST_MEGABYTES = 100;

let lastId = 0;
let pastes = 0;

export function pasted(text: string): File {
  return new File([text], `pasted-${++pastes}.txt`);
}

export interface Shelf {
  files: HeldFile[];
  /** Why some of the latest files were not taken. */
  refusals: string[];
  add: (files: File[]) => Promise<void>;
  remove: (file: HeldFile) => void;
}

/** An entry gets the name under which a statement can cite it. */
function named(file: HeldFile, runner: Runner): Promise<HeldFile> {
  return new Promise((resolve, reject) => {
    let name = file.name;
    runner.run({ job: "name", file: name }, [file], (event) => {
      if (event.event === "file") name = event.name;
      if (event.event === "done") resolve({ ...file, name });
      if (event.event === "failure") reject(new Error(event.message));
    });
  });
}

/** A copy, since the file on disk may change. */
async function copy(file: File): Promise<HeldFile> {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`the page takes files of at most ${MOST_MEGABYTES} MB`);
  }
  return { id: ++lastId, name: file.name, contents: new Blob([await file.arrayBuffer()]) };
}

export function useShelf(): Shelf {
  const [files, setFiles] = useState<HeldFile[]>([]);
  const [refusals, setRefusals] = useState<string[]>([]);

  async function add(more: File[]): Promise<void> {
    const [runner, taken, refused] = [new Runner(), new Map<string, HeldFile>(), [] as string[]];
    for (const file of more) {
      try {
        const held = await named(await copy(file), runner);
        taken.set(held.name, held);
      } catch (cause) {
        refused.push(`${file.name}: ${cause instanceof Error ? cause.message : String(cause)}`);
      }
    }
    runner.close();
    setRefusals(refused);
    setFiles((old) => [...old.filter(({ name }) => !taken.has(name)), ...taken.values()]);
  }

  const remove = (file: HeldFile) => setFiles((old) => old.filter((other) => other !== file));
  return { files, refusals, add, remove };
}
