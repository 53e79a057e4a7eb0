import type { Ref } from "preact";

import type { Source } from "../engine/protocol";
import { useLiveJob } from "../engine/useJob";
import { Box } from "../parts/Box";
import { Fault } from "../parts/Messages";
import { Examples } from "./Examples";
import { View } from "./View";

interface Props {
  source: Source;
  onChange: (source: Source) => void;
  box: Ref<HTMLTextAreaElement>;
}

export function Statement({ source, onChange, box }: Props) {
  const control = useLiveJob(source.text.trim() ? { job: "view", source } : undefined);
  const { request, results } = control.job ?? {};
  const failure = results?.failure;
  // A fault may also lie in a file, or in a statement that was rewritten.
  const lies = (text: string) => failure?.place?.parts.join("") === text;
  const isOfBox = request?.job === "view" && lies(request.source.text);
  const [before, fault, after] = (lies(source.text) && failure?.place?.parts) || [source.text];
  return (
    <section class="statement" aria-label="Sequence">
      <div class="entry">
        <div>
          <label for="statement">Statement, A-number or terms</label>
          <div class="editor">
            {/* A box cannot underline. This copy of its text lies behind it, and gives it its height. */}
            <div aria-hidden="true">
              {before}
              {fault !== undefined && <mark>{fault || (after ? "" : " ")}</mark>}
              {after}
              {"\u200b"}
            </div>
            <textarea
              id="statement"
              ref={box}
              value={source.text}
              placeholder="a(n) = n^2 + 1"
              autocapitalize="off"
              spellcheck={false}
              aria-invalid={fault !== undefined}
              aria-describedby="statement-fault"
              onInput={(event) => onChange({ ...source, text: event.currentTarget.value })}
            />
          </div>
        </div>
        <Box
          label="Offset"
          hint="usual"
          value={source.offset}
          onChange={(offset) => onChange({ ...source, offset })}
        />
      </div>
      <div id="statement-fault">
        {failure && <Fault failure={isOfBox ? { ...failure, place: null } : failure} />}
      </div>
      <Examples onChoose={onChange} />
      <View control={control} />
    </section>
  );
}
