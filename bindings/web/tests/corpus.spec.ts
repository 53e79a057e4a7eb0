// Statements with known terms, through the module, where a `usize` has 32 bits.

import { existsSync, readFileSync } from "node:fs";

import { command, expect, exposeWorker, open, test } from "./support";

const OWN = "../../tests/corpus";
const OEIS_NAMES = "../../../shared/corpus";

/** One in so many of the OEIS names is tried. EVERY=1 tries them all. */
const EVERY = Number(process.env.EVERY ?? 25);

function rows(path: string, every = 1) {
  const [header, ...lines] = readFileSync(path, "utf8").trimEnd().split("\n");
  const names = header.split("\t");
  const all = lines.map((line) =>
    Object.fromEntries(line.split("\t").map((it, at) => [names[at], it])),
  );
  return all.filter((_, at) => at % every === 0);
}

async function run(page, { statement, offset = "", from = "" }, count: number | string) {
  const source = { text: statement, offset };
  const request = { job: "bfile", source, extent: { from, terms: String(count) } };
  const { failure, text } = await page.evaluate((it) => window.runJob(it, 60), request);
  const lines = text.trimEnd().split("\n");
  return { failure, terms: lines.map((line) => line.split(" ")[1]).join() };
}

/** The ids of the rows that do not get their terms, with the reasons. */
async function faults(page, table) {
  const found = [];
  for (const row of table) {
    const { failure, terms } = await run(page, row, row.terms.split(",").length);
    if (failure || terms !== row.terms) found.push(`${row.id}: ${failure ?? terms}`);
  }
  return found;
}

test.beforeEach(async ({ page }) => {
  await open(page, "");
  await exposeWorker(page);
});

test("every trap gives its terms", async ({ page }) => {
  const traps = rows(`${OWN}/traps.tsv`);
  expect(traps.length).toBeGreaterThan(60);
  expect(await faults(page, traps)).toEqual([]);
});

test("indices past 2^32 give what the command gives", async ({ page }) => {
  const statements = {
    "Number of binary words of length n avoiding 01.": 9,
    "a(n) = tau(n)": 80000,
    "a(n) = Fibonacci(n) mod 1009": 9,
  };
  for (const [statement, count] of Object.entries(statements)) {
    const from = String(2 ** 32 - Math.floor(count / 2));
    const flags = [`--formula=${statement}`, "--offset=1", `--from=${from}`, `--terms=${count}`];
    const wanted = command("terms", ...flags)
      .stdout.toString()
      .replace(/\s/g, "");
    const { failure, terms } = await run(page, { statement, offset: "1", from }, count);
    expect([failure, terms === wanted], statement).toEqual([undefined, true]);
  }
});

test("a sample of each kind of statement gives its terms", async ({ page }) => {
  const kinds = "workshop lists objects arrays partitions words english automata tables constants";
  const table = kinds.split(" ").flatMap((kind) => rows(`${OWN}/${kind}.tsv`, Math.min(EVERY, 4)));
  expect(await faults(page, table)).toEqual([]);
});

test("what must be refused is refused in the same words", async ({ page }) => {
  // How far a hopeless recursion gets depends on the depth of the stack.
  const words = (message: string) => message.replace(/reached a\(-?\d+\)/, "reached");
  for (const row of rows(`${OWN}/refusals.tsv`, Math.min(EVERY, 4))) {
    const { failure } = await run(page, row, row.count);
    const flags = [`--formula=${row.statement}`, `--offset=${row.offset}`, `--terms=${row.count}`];
    expect.soft(failure, row.id).toBeDefined();
    const { stderr } = command("bfile", "--max-memory=1GB", ...flags);
    expect.soft(words(stderr.toString()), row.id).toContain(words(failure ?? ""));
  }
});

test("OEIS names that the command reads give their published terms", async ({ page }) => {
  test.skip(!existsSync(OEIS_NAMES), "the names are no part of the project");
  test.setTimeout(12_000_000 / EVERY);
  const kinds = ["formula", "series", "set", "triangle", "constant"];
  const table = kinds.flatMap((kind) => rows(`${OEIS_NAMES}/${kind}.tsv`, EVERY));
  const read = table.filter(({ statement, offset, terms }) => {
    const flags = [`--formula=${statement}`, `--offset=${offset}`, "--time-limit=0.5s"];
    const { stdout } = command("terms", ...flags, `--terms=${terms.split(",").length}`);
    return stdout.toString().replace(/\s/g, "") === terms;
  });
  console.log(`${read.length} of ${table.length} names go through the module`);
  expect(read.length).toBeGreaterThan(0.9 * table.length);
  expect(await faults(page, read)).toEqual([]);
});
