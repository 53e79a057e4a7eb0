import type { Extent } from "../engine/protocol";
import { Box } from "./Box";

export const EXTENT_LABELS: Record<string, string> = {
  terms: "Terms",
  from: "From n",
  to: "To n",
  rows: "Rows",
  "max-value": "Max value",
  "max-digits": "Max digits",
};

interface Props {
  extent: Extent;
  onChange: (extent: Extent) => void;
  without?: string;
}

export function ExtentBoxes({ extent, onChange, without }: Props) {
  return (
    <fieldset>
      <legend>Extent</legend>
      <div class="boxes">
        {Object.entries(EXTENT_LABELS)
          .filter(([flag]) => flag !== without)
          .map(([flag, label]) => (
            <Box
              key={flag}
              label={label}
              value={extent[flag] ?? ""}
              onChange={(value) => onChange({ ...extent, [flag]: value })}
            />
          ))}
      </div>
      <p class="hint">
        The first bound that is reached ends the run. With none, you get the usual b-file: about
        10000 terms, of up to 1000 digits. Write 100000 or 10^5.
      </p>
    </fieldset>
  );
}
