// All that is known of one job so far.

import type { Event, HeldFile, Notice, Request, Results } from "./protocol";

/** Lines are joined into blobs of this size as they come, so that no one step is long. */
const BLOB_BYTES = 4 << 20;

export class Job {
  status: "running" | "done" | "failed" | "stopped" = "running";
  readonly started = performance.now();
  readonly results: Partial<Results> = {};
  readonly notices: (Notice & { isOfPlot: boolean })[] = [];
  readonly terms: string[] = [];
  /** Of the file that the job makes. */
  lineCount = 0;
  private readonly blobs: Blob[] = [];
  private pieces: Uint8Array<ArrayBuffer>[] = [];
  private pieceBytes = 0;
  private whole: Blob | undefined;

  constructor(
    readonly request: Request,
    readonly files: HeldFile[],
  ) {}

  take(event: Event): void {
    switch (event.event) {
      case "notice":
        if (!event.text || this.notices.some(({ text }) => text === event.text)) return;
        this.notices.push({ ...event, isOfPlot: "plotting" in this.results });
        return;
      case "terms":
        this.terms.push(...event.terms);
        return;
      case "lines":
        this.takeLines(event.bytes, event.count);
        return;
      case "done":
        this.status = "done";
        return;
      case "failure":
        this.status = "failed";
    }
    Object.assign(this.results, { [event.event]: event });
  }

  /** The lines that have come, once there will be no more; unless a witness has refuted them. */
  file(): Blob | undefined {
    const isRefuted = this.results.mismatch ?? this.results.failure?.isMismatch;
    if (this.status === "running" || !this.lineCount || isRefuted) return;
    return (this.whole ??= new Blob([...this.blobs, ...this.pieces], { type: "text/plain" }));
  }

  private takeLines(bytes: Uint8Array<ArrayBuffer>, count: number): void {
    this.lineCount += count;
    this.pieces.push(bytes);
    this.pieceBytes += bytes.length;
    if (this.pieceBytes < BLOB_BYTES) return;
    this.blobs.push(new Blob(this.pieces));
    [this.pieces, this.pieceBytes] = [[], 0];
  }
}
