import { readdirSync, statSync } from "node:fs";

import { box, expect, open, press, terms, test, tool } from "./support";

const MARKUP = `<img src=x onerror="document.title='run'">`;

test("the download is under 3 MB, even from a host that compresses nothing", () => {
  const files = readdirSync("dist", { recursive: true }).map((name) => statSync(`dist/${name}`));
  const bytes = files.filter((it) => it.isFile()).reduce((sum, { size }) => sum + size, 0);
  console.log(`the page takes ${bytes} bytes`);
  expect(bytes).toBeLessThan(3_000_000);
});

test("typing shows the terms, the reading, each convention and a plot", async ({ page }) => {
  await page.goto("/");
  await box(page).clear();
  await box(page).pressSequentially("a(n) = Sum_{d|n} d");
  await expect(terms(page)).toContainText("1, 3, 4, 7, 6, 12, 8, 15");
  const reading = page.getByRole("region", { name: "How it was read" });
  await expect(reading).toContainText("divisors(n)");
  await expect(reading).toContainText("the offset is 1");
  const plot = page.getByAltText("A plot of the terms");
  await expect.poll(() => plot.evaluate((image) => image.naturalWidth)).toBe(960);
});

test("terms need no commas", async ({ page }) => {
  await open(page, "");
  for (const text of [
    "0 -1 -4 -9 -16",
    "0\n-1\n-4\n-9\n-16",
    "# b\n0 0\n1 -1\n2 -4\n3 -9\n4 -16\n",
  ]) {
    await box(page).fill(text);
    await expect(terms(page)).toHaveText("0, -1, -4, -9, -16");
    await box(page).clear();
    await expect(terms(page)).toHaveCount(0);
  }
});

test("an error is underlined in place, with its suggestion", async ({ page }) => {
  await open(page, "a(n) = 2·binomal(2*n, n)");
  await expect(page.locator(".editor mark")).toHaveText("binomal");
  await expect(page.getByRole("alert")).toContainText("did you mean binomial?");
  await box(page).fill('offset = 0\nformula = "a(n) = Fibonaci(n)"');
  await expect(page.locator(".editor mark")).toHaveText("Fibonaci");
  await box(page).fill("a(n) = 2*n");
  await expect(terms(page)).toContainText("2, 4, 6");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("every example is read, and the three games give their published terms", async ({ page }) => {
  await page.goto("/");
  for (const example of await page
    .getByRole("group", { name: "Examples" })
    .getByRole("button")
    .all()) {
    await box(page).fill("");
    await expect(terms(page)).toHaveCount(0);
    await example.click();
    await expect(page.getByAltText("A plot of the terms")).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await press(page, "5-Boom");
  await expect(terms(page)).toContainText("1, 1, 2, 2, 1");
  await press(page, "Number game");
  await expect(terms(page)).toContainText("0, 45, 2070");
  await press(page, "Odd/even game");
  await expect(page.getByRole("row").nth(6).getByRole("cell").first()).toHaveText("8");
  await expect(page.getByRole("row").nth(6)).toHaveText("68.3.4.1");
});

test("a link reproduces the view", async ({ page, context }) => {
  await page.goto("/");
  await box(page).fill("a(n) = n^2 + (n mod 2)");
  await page.getByLabel("Offset").fill("3");
  await expect(page).toHaveURL(/offset=3/);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(terms(other)).toContainText(/^10, 16, 26/);
});

test("text from a link or a file stays text", async ({ page }) => {
  await open(page, `name = ${JSON.stringify(MARKUP)}\noffset = 0\nformula = "a(n) = n"`);
  await expect(page.locator(".title")).toContainText(MARKUP);
  await expect(page.getByAltText("A plot of the terms")).toBeVisible();
  await box(page).fill(MARKUP);
  await expect(page.getByRole("alert")).toBeVisible();
  const files = await tool(page, "Files");
  const file = {
    name: "<img src=x>.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(`1 1\n${MARKUP}`),
  };
  await files.getByLabel("Choose files").setInputFiles(file);
  await press(files, "Lint");
  await expect(files).toContainText("line 2: error");
  await expect(files.getByRole("heading")).toHaveText(file.name);
  await expect(page.locator("img")).toHaveCount(0);
});

test("the catalog and the vocabulary can be searched", async ({ page }) => {
  await open(page, "");
  const catalog = await tool(page, "Catalog");
  await catalog.getByRole("textbox").fill("motzkin");
  await expect(catalog.getByRole("status").last()).toHaveText("1 sequence");
  await catalog.getByRole("button", { name: "A001006" }).click();
  await expect(terms(page)).toContainText("1, 1, 2, 4, 9, 21");
  const vocabulary = await tool(page, "Vocabulary");
  await vocabulary.getByRole("textbox").fill("sigmma");
  await expect(vocabulary).toContainText("no such word");
  await press(vocabulary, "sigma");
  await expect(vocabulary).toContainText("divisors");
});

test("a limit gives a message, and the page goes on working", async ({ page }) => {
  const limits = {
    "a(n) = floor(f(Pi, 9000)), where f(x, 0) = x, f(x, k) = f(x, k-1) + 1": /too deep/,
    "a(n) = Bell(10^7)": /memory/,
  };
  await open(page, "");
  for (const [statement, message] of Object.entries(limits)) {
    await box(page).fill(statement);
    await expect(page.getByRole("alert")).toContainText(message);
    await box(page).fill("a(n) = f(n + 100000), where f(0) = 0, f(k) = f(k - 1 - 0*sigma(k)) + 2");
    await expect(terms(page)).toContainText("200002, 200004");
  }
});

test("at a phone's width nothing sticks out, in light or in dark", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await open(page, "T(n,k) = (n + k)!, 0 <= k <= n");
  await expect(page.getByRole("table")).toBeVisible();
  for (const name of ["Form", "Files", "Catalog", "Vocabulary", "B-file"]) {
    await tool(page, name);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  }
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await ground();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await ground()).not.toBe(light);
});
