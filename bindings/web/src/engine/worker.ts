// Runs the module's jobs, one at a time.

import { Bench, initSync } from "../../generated/seqgen_web";
import type { Event, Failure, HeldFile, Order } from "./protocol";

const NEWLINE = 10;

let bench: Bench | undefined;
let heldIds = "";
/** The start of a line. The page gets whole lines only, so that Stop never cuts a term short. */
let unfinished = new Uint8Array();

function send(event: Event, transfer: Transferable[] = []): void {
  self.postMessage(event, { transfer });
}

/** What rust/browser.rs imports. */
const page = {
  tell(json: string): void {
    send(JSON.parse(json) as Event);
  },

  write(more: Uint8Array): void {
    const all = new Uint8Array(unfinished.length + more.length);
    all.set(unfinished);
    all.set(more, unfinished.length);
    const bytes = all.subarray(0, all.lastIndexOf(NEWLINE) + 1);
    unfinished = all.slice(bytes.length);
    let count = 0;
    for (let at = 0; at < bytes.length; at++) if (bytes[at] === NEWLINE) count++;
    send({ event: "lines", bytes, count }, [all.buffer]);
  },
};
Object.assign(self, { page });

async function hold(bench: Bench, files: HeldFile[]): Promise<void> {
  const ids = files.map((file) => file.id).join();
  if (ids === heldIds) return;
  bench.forget_files();
  for (const { name, contents } of files) {
    bench.hold(name, new Uint8Array(await contents.arrayBuffer()));
  }
  heldIds = ids;
}

/** The module cannot catch these itself. */
function explain(trap: unknown): Failure {
  const text = trap instanceof Error ? trap.message : String(trap);
  if (text.startsWith("seqgen")) return { message: text };
  const help = "the `seqgen` command and the Python package have more room";
  if (/stack|recursion/i.test(text)) {
    return { message: "the recursion is too deep for a browser", help };
  }
  if (/unreachable|memory|allocat/i.test(text)) {
    return { message: "the browser has no more memory for this", help };
  }
  return { message: text };
}

self.onmessage = async ({ data: { module, job } }: MessageEvent<Order>) => {
  try {
    if (!bench) {
      initSync({ module });
      bench = Bench.open();
    }
    if (!job) return;
    await hold(bench, job.files);
    unfinished = new Uint8Array();
    bench.run(JSON.stringify(job.request));
  } catch (trap) {
    send({ event: "failure", ...explain(trap), isTrap: true });
  }
};
