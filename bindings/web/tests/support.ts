import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** Every test also fails on a script's error, and on a request to another host. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (request) => {
      const isOwn = request
        .url()
        .replace(/^blob:/, "")
        .startsWith(baseURL);
      if (!isOwn || request.method() !== "GET") faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const BINARY = resolve(process.env.SEQGEN ?? "../../target/release/seqgen");

/** Runs the native command. */
export function command(...words: string[]) {
  const env = { SEQGEN_CACHE: "none" };
  const done = spawnSync(BINARY, words, { cwd: tmpdir(), env, maxBuffer: 1 << 28 });
  if (done.error) throw done.error;
  return done;
}

export async function open(page: Page, statement: string, offset = "") {
  await page.goto(`/#${new URLSearchParams({ statement, offset })}`);
}

export const box = (page: Page) => page.getByLabel("Statement, A-number or terms");

export const terms = (page: Page) => page.locator(".terms");

export async function tool(page: Page, name: string) {
  await page.getByRole("tab", { name }).click();
  return page.getByRole("tabpanel", { name });
}

export async function press(within: Locator | Page, name: string) {
  await within.getByRole("button", { name, exact: true }).click();
}

export async function download(within: Locator) {
  const started = within.page().waitForEvent("download");
  await within.getByRole("link", { name: "Download" }).click();
  const file = await started;
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "latin1") };
}

/**
 * Gives the page a function `runJob(request, seconds)`, which talks to the built worker as the page
 * does. It returns the file, the time that the job took, and the failure if there was one.
 */
export async function exposeWorker(page: Page) {
  const assets = readdirSync("dist/assets");
  const urls = [/^worker.*js$/, /^loader.*js$/].map(
    (it) => `/assets/${assets.find((name) => it.test(name))}`,
  );
  await page.evaluate(async ([workerUrl, loaderUrl]) => {
    const loader = new Worker(loaderUrl, { type: "module" });
    const { data: module } = await new Promise((resolve) => (loader.onmessage = resolve));
    let worker;
    window.runJob = (request, seconds) =>
      new Promise((resolve) => {
        const [pieces, started] = [[], performance.now()];
        const end = async (failure, isUsable) => {
          const milliseconds = performance.now() - started;
          clearTimeout(timer);
          if (!isUsable) worker = worker.terminate();
          resolve({ failure, milliseconds, text: await new Blob(pieces).text() });
        };
        const timer = setTimeout(() => end("it is slow", false), 1000 * seconds);
        worker ??= new Worker(workerUrl, { type: "module" });
        worker.onmessage = ({ data }) => {
          if (data.event === "lines") pieces.push(data.bytes);
          if (data.event === "done" || data.event === "failure") end(data.message, !data.isTrap);
        };
        worker.postMessage({ module, job: { files: [], request } });
      });
  }, urls);
}
