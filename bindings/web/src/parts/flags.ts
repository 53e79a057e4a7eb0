// Messages are written for the command, so they name its flags.

import { EXTENT_LABELS } from "./ExtentBoxes";

const CONTROLS: Record<string, string> = {
  offset: "Offset",
  author: "Author",
  id: "Id",
  name: "Name",
  shape: "Shape of bare terms",
  fix: "Repair",
};

/** Puts the label of the page's control in place of each flag that has one. */
export function forThePage(message: string): string {
  // What stands in backticks is the user's own text, or a whole command.
  return message.replace(/`[^`]*`|(?<=^|[\s(])--([a-z][a-z-]+)/g, (found, flag?: string) => {
    if (!flag) return found;
    if (Object.hasOwn(EXTENT_LABELS, flag)) return `the extent's “${EXTENT_LABELS[flag]}”`;
    return Object.hasOwn(CONTROLS, flag) ? `“${CONTROLS[flag]}”` : `the command's ${found}`;
  });
}
