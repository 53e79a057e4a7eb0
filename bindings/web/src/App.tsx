import { useEffect, useRef, useState } from "preact/hooks";

import { useSourceInAddress } from "./address";
import type { Source } from "./engine/protocol";
import { HeldFiles } from "./engine/useJob";
import { pasted, useShelf } from "./files";
import { Tabs } from "./parts/Tabs";
import { FIRST_EXAMPLE } from "./statement/Examples";
import { Statement } from "./statement/Statement";
import { BFile } from "./tools/BFile";
import { Catalog } from "./tools/Catalog";
import { Files } from "./tools/Files";
import { Form } from "./tools/Form";
import { Guess } from "./tools/Guess";
import { Vocabulary } from "./tools/Vocabulary";

/** A box would take seconds to lay out a longer text, so that becomes a file. */
const LONGEST_PASTE = 50_000;

export function App() {
  const [source, setSource] = useSourceInAddress(FIRST_EXAMPLE);
  const [tool, setTool] = useState("B-file");
  const shelf = useShelf();
  const box = useRef<HTMLTextAreaElement>(null);

  /** On a narrow screen the statement is far above the tool that has changed it. */
  function choose(chosen: Source): void {
    setSource(chosen);
    box.current?.scrollIntoView({ block: "nearest" });
  }

  useEffect(() => {
    function add(files: File[]): void {
      setTool("Files");
      void shelf.add(files);
    }
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") add([...event.dataTransfer.files]);
    }
    function onPaste(event: ClipboardEvent): void {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.length <= LONGEST_PASTE) return;
      event.preventDefault();
      add([pasted(text)]);
    }
    document.onpaste = onPaste;
    window.ondragover = window.ondrop = onDrag;
  }, []);

  return (
    <HeldFiles.Provider value={shelf.files}>
      <header>
        <h1>seqgen</h1>
        <p>Exact terms and b-files for the OEIS. It all runs in this browser; nothing is sent.</p>
      </header>
      <main>
        <Statement source={source} onChange={setSource} box={box} />
        <Tabs
          label="Tools"
          chosen={tool}
          onChoose={setTool}
          panels={{
            "B-file": <BFile source={source} />,
            Form: <Form source={source} />,
            Guess: <Guess source={source} />,
            Files: <Files source={source} shelf={shelf} onChoose={choose} />,
            Catalog: <Catalog onChoose={choose} />,
            Vocabulary: <Vocabulary />,
          }}
        />
      </main>
      <footer>
        The built-in terms are from{" "}
        <a href="https://oeis.org">The On-Line Encyclopedia of Integer Sequences</a>, under CC BY-SA
        4.0.
      </footer>
    </HeldFiles.Provider>
  );
}
