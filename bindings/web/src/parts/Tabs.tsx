import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  label: string;
  panels: Record<string, ComponentChildren>;
  chosen: string;
  onChoose: (name: string) => void;
}

/** A panel is made when it is first chosen. After that it is only hidden, so its job goes on. */
export function Tabs({ label, panels, chosen, onChoose }: Props) {
  const names = Object.keys(panels);
  const opened = useRef(new Set<string>()).current.add(chosen);

  function onKeyDown(event: KeyboardEvent): void {
    const at = names.indexOf(chosen);
    const moves: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      Home: 0,
      End: -1,
    };
    const next = moves[event.key];
    const name = next === undefined ? undefined : names.at(next % names.length);
    if (!name) return;
    event.preventDefault();
    onChoose(name);
    document.getElementById(`tab-${name}`)?.focus();
  }

  return (
    <section class="tools" aria-label={label}>
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {names.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            role="tab"
            aria-selected={name === chosen}
            aria-controls={`panel-${name}`}
            tabIndex={name === chosen ? 0 : -1}
            onClick={() => onChoose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {names.map((name) => (
        <div
          key={name}
          id={`panel-${name}`}
          role="tabpanel"
          aria-labelledby={`tab-${name}`}
          hidden={name !== chosen}
        >
          {opened.has(name) && panels[name]}
        </div>
      ))}
    </section>
  );
}
