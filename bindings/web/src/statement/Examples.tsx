import type { Source } from "../engine/protocol";

export const FIRST_EXAMPLE = { text: "Number of partitions of n into squares.", offset: "" };

/** None has an offset, which would stay in its box when the user types another statement. */
const EXAMPLES: Record<string, string> = {
  "5-Boom": "five-boom",
  "Number game": "number-game",
  "Odd/even game": "odd-even-turns",
  Partitions: FIRST_EXAMPLE.text,
  Recurrence: "a(n) = a(n-1) + (n-1)*a(n-2), a(0) = a(1) = 1.",
  Series: "E.g.f. satisfies A(x) = exp(x*A(x)), with A(0) = 1.",
  Search: "Numbers k > 0 such that k^2 + 1 is prime.",
  Triangle: "Triangle read by rows: T(n,k) = binomial(n,k)^2, 0 <= k <= n.",
  Constant: "Decimal expansion of Pi^2/6.",
};

export function Examples({ onChoose }: { onChoose: (source: Source) => void }) {
  return (
    <div class="chips" role="group" aria-label="Examples">
      <span aria-hidden="true">Examples:</span>
      {Object.entries(EXAMPLES).map(([name, text]) => (
        <button key={name} type="button" onClick={() => onChoose({ text, offset: "" })}>
          {name}
        </button>
      ))}
    </div>
  );
}
