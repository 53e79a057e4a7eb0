import type { Control } from "../engine/useJob";

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function Progress({ control: { job, stop } }: { control: Control }) {
  if (job?.status !== "running") return null;
  const done = job.lineCount || job.terms.length;
  const wanted = job.results.progress?.wanted;
  const seconds = Math.floor((performance.now() - job.started) / 1000);

  /** The button is about to go, and the keyboard is to stay near it. */
  function stopFrom(button: HTMLElement): void {
    button.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    stop();
  }

  return (
    <div class="progress">
      {wanted ? (
        <progress key="counted" aria-label="Progress" value={done} max={wanted} />
      ) : (
        <progress key="open" aria-label="Progress" />
      )}
      <span>
        {done > 0 && `${counted(done, "term")}, `}
        {seconds} s
      </span>
      <button type="button" onClick={(event) => stopFrom(event.currentTarget)}>
        Stop
      </button>
    </div>
  );
}
