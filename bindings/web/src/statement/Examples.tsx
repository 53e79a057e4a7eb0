import type { Source } from "../engine/protocol";

export const FIRST_EXAMPLE = { text: "Number of partitions of n into squares.", offset: "0" };

const EXAMPLES: Record<string, Source> = {
  "5-Boom": { text: "five-boom", offset: "" },
  "Number game": { text: "number-game", offset: "" },
  "Odd/even game": { text: "odd-even-turns", offset: "" },
  Partitions: FIRST_EXAMPLE,
  Recurrence: { text: "a(n) = a(n-1) + (n-1)*a(n-2), a(0) = a(1) = 1.", offset: "" },
  Series: { text: "E.g.f. satisfies A(x) = exp(x*A(x)), with A(0) = 1.", offset: "0" },
  Search: { text: "Numbers k > 0 such that k^2 + 1 is prime.", offset: "" },
  Triangle: { text: "Triangle read by rows: T(n,k) = binomial(n,k)^2, 0 <= k <= n.", offset: "" },
  Constant: { text: "Decimal expansion of Pi^2/6.", offset: "" },
};

export function Examples({ onChoose }: { onChoose: (source: Source) => void }) {
  return (
    <div class="chips" role="group" aria-label="Examples">
      <span aria-hidden="true">Examples:</span>
      {Object.entries(EXAMPLES).map(([name, source]) => (
        <button key={name} type="button" onClick={() => onChoose(source)}>
          {name}
        </button>
      ))}
    </div>
  );
}
