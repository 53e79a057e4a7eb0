// Times b-files in the page against the command, which is a whole process on one thread.

import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";

import { BINARY, command, expect, exposeWorker, open, press, test, tool } from "../tests/support";

const ROUNDS = 7;
const RUNS = 20;

const WORKLOADS = [
  ["A102849", "10000"],
  ["A102849", "1000000"],
  ["fibonacci", "4000"],
  ["Number of partitions of n into squares.", "10000"],
  ["a(n) = Sum_{k=1..n} gcd(n,k)*(k mod 7).", "2000"],
  ["Numbers k > 0 such that k^2 + 1 is prime.", "10000"],
];

function native(text: string, terms: string) {
  const name = text.endsWith(".") ? `--formula=${text}` : text;
  const words = ["bfile", name, `--terms=${terms}`, "--threads=1"];
  // Node is slow to start a process, so a shell starts several.
  const script = `for run in $(seq ${RUNS}); do "$@"; done`;
  const started = performance.now();
  spawnSync("sh", ["-c", script, "sh", BINARY, ...words], { cwd: tmpdir(), stdio: "ignore" });
  const milliseconds = (performance.now() - started) / RUNS;
  return { milliseconds, text: command(...words).stdout.toString() };
}

function print(what: string, page: number[], command: number[]) {
  const [ours, theirs] = [Math.min(...page), Math.min(...command)];
  const times = `${ours.toFixed(1)} ms | ${theirs.toFixed(1)} ms`;
  console.log(`| ${what} | ${times} | ${(ours / theirs).toFixed(1)} |`);
}

test("a job, from its request to its last line", async ({ page }) => {
  await open(page, "");
  await exposeWorker(page);
  for (const [text, terms] of WORKLOADS) {
    const request = { job: "bfile", source: { text, offset: "" }, extent: { terms } };
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const made = await page.evaluate((it) => window.runJob(it, 60), request);
      const wanted = native(text, terms);
      expect(made.text === wanted.text).toBe(true);
      ours.push(made.milliseconds);
      theirs.push(wanted.milliseconds);
    }
    print(`${text}, ${terms} terms`, ours, theirs);
  }
});

test("the main job in a new page, from the click to the link", async ({ browser }) => {
  const [ours, theirs] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await open(page, "A102849");
    await expect(page.getByAltText("A plot of the terms")).toBeVisible();
    const panel = await tool(page, "B-file");
    await panel.getByLabel("Terms").fill("10000");
    await panel.evaluate((panel) => {
      let started;
      panel.addEventListener("submit", () => (started = performance.now()), true);
      window.taken = new Promise((resolve) => {
        const look = () => panel.querySelector("a") && resolve(performance.now() - started);
        new MutationObserver(look).observe(panel, { childList: true, subtree: true });
      });
    });
    await press(panel, "Make the b-file");
    ours.push(await page.evaluate(() => window.taken));
    await page.close();
    theirs.push(native("A102849", "10000").milliseconds);
  }
  print("the first click", ours, theirs);
});
