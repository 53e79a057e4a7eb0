import type { Request, Source } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { Action } from "../parts/Action";
import { Outcome } from "../parts/Outcome";

export function Guess({ source }: { source: Source }) {
  const control = useJob();
  const request: Request = { job: "guess", source };
  return (
    <>
      <Action label="Guess formulas" source={source} onStart={() => control.start(request)}>
        <p>
          Looks for recurrences, generating functions and closed forms that fit the terms. In place
          of a statement, you can type terms such as <code>1, 2, 5, 14, 42, 132, 429, 1430</code>.
        </p>
      </Action>
      <Outcome control={control} request={request} />
    </>
  );
}
