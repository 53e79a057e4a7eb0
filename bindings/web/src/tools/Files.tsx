import { useState } from "preact/hooks";

import type { HeldFile, Request, Source } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { pasted, type Shelf } from "../files";
import { Fault } from "../parts/Messages";
import { Outcome } from "../parts/Outcome";

interface Props {
  source: Source;
  shelf: Shelf;
  onChoose: (source: Source) => void;
}

export function Files({ source, shelf, onChoose }: Props) {
  return (
    <>
      <p>
        Drop b-files, entries, lists or definitions anywhere on the page. A statement can then cite
        an entry by its A-number. An entry, or a b-file with a name just like{" "}
        <code>b000045.txt</code>, checks the sequence with that number.
      </p>
      <Intake shelf={shelf} />
      {shelf.refusals.map((message) => (
        <Fault key={message} failure={{ message }} />
      ))}
      <ul class="files">
        {shelf.files.map((file) => (
          <FileJobs key={file.id} file={file} source={source} shelf={shelf} onChoose={onChoose} />
        ))}
      </ul>
    </>
  );
}

function Intake({ shelf }: { shelf: Shelf }) {
  const [text, setText] = useState("");

  function addPasted(): void {
    void shelf.add([pasted(text)]);
    setText("");
  }

  function addChosen(input: HTMLInputElement): void {
    void shelf.add([...(input.files ?? [])]);
    input.value = "";
  }

  return (
    <>
      <label class="box">
        Choose files
        <input type="file" multiple onChange={(event) => addChosen(event.currentTarget)} />
      </label>
      <label class="box">
        Or paste one
        <textarea
          rows={3}
          value={text}
          spellcheck={false}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <button type="button" disabled={!text.trim()} onClick={addPasted}>
        Add the pasted text
      </button>
    </>
  );
}

function FileJobs({ file: held, source, shelf, onChoose }: Props & { file: HeldFile }) {
  const control = useJob();
  const file = held.name;
  const itself = { text: file, offset: "" };
  const comparison: Request = { job: "compare", source, file };
  const actions = {
    Lint: () => control.start({ job: "lint", file }),
    Repair: () => control.start({ job: "repair", file }),
    "Compare with the statement": () => control.start(comparison),
    Guess: () => control.start({ job: "guess", source: itself }),
    "Use as the statement": () => onChoose(itself),
    Remove: () => shelf.remove(held),
  };
  const isOfStatement = control.job?.request.job === "compare";
  return (
    <li aria-label={file}>
      <h3>{file}</h3>
      <div class="chips">
        {Object.entries(actions).map(([label, act]) => (
          <button key={label} type="button" onClick={act}>
            {label}
          </button>
        ))}
      </div>
      <Outcome control={control} request={isOfStatement ? comparison : undefined} />
    </li>
  );
}
