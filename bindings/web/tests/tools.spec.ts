import { box, command, download, expect, open, press, terms, test, tool } from "./support";

const CUBES = [
  "I A900001",
  "S A900001 0,1,8,27,64,125",
  "N A900001 a(n) = n^3.",
  "K A900001 nonn",
  "O A900001 0,3",
];

async function drop(page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("header", "drop", { dataTransfer });
}

test("the main job, by keyboard alone, gives the command's bytes", async ({ page }) => {
  await open(page, "");
  await page.keyboard.press("Tab");
  await page.keyboard.type("A102849");
  await expect(page.getByAltText("A plot of the terms")).toBeVisible();
  const isAt = (place) => place.evaluate((it) => it === document.activeElement);
  while (!(await isAt(page.getByRole("tab", { selected: true })))) await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("tabpanel", { name: "Vocabulary" })).toBeVisible();
  await page.keyboard.press("ArrowRight");
  const panel = page.getByRole("tabpanel", { name: "B-file" });
  await expect(panel).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.type("10^4\n");
  await expect(panel).toContainText("10000 terms: 80 checked against A102849.seq, 9920 new");
  const text = command("bfile", "A102849", "--terms=10000").stdout.toString();
  expect(text).toMatch(/\n10000 9317\n$/);
  expect(await download(panel)).toEqual({ name: "b102849.txt", text });
});

test("long terms and whole rows give the command's bytes too", async ({ page }) => {
  for (const name of ["fibonacci", "pascal"]) {
    await open(page, name);
    await expect(box(page)).toHaveValue(name);
    const panel = await tool(page, "B-file");
    await press(panel, "Make the b-file");
    const { stdout, stderr } = command("bfile", name);
    await expect(panel).toContainText(stderr.toString().trimEnd().split("\n").at(-1));
    expect((await download(panel)).text === stdout.toString()).toBe(true);
  }
});

test("Stop keeps the terms so far, and the page works meanwhile", async ({ page }) => {
  await open(page, "Numbers k > 0 such that k <= 300 or k > 300 and 2^(2^16+k) + 1 is prime.", "1");
  const panel = await tool(page, "B-file");
  await press(panel, "Make the b-file");
  await expect(panel).toContainText("300 terms");
  await box(page).fill("a(n) = 7*n");
  await expect(terms(page)).toContainText("7, 14, 21");
  await expect(panel).toContainText("This is for an earlier statement");
  await press(panel, "Stop");
  const lines = Array.from({ length: 300 }, (_, at) => `${at + 1} ${at + 1}\n`);
  expect((await download(panel)).text).toBe(lines.join(""));
});

test("a stop in a quick run leaves whole lines", async ({ page }) => {
  await open(page, "a(n) = min(n^2, n^2 + Sum_{k=1..1000} gcd(n, k)*(k mod 7))", "1");
  const panel = await tool(page, "B-file");
  await panel.getByLabel("Terms").fill("10^12");
  await press(panel, "Make the b-file");
  await expect(panel.locator(".progress")).toContainText(/\d{4} terms/);
  await press(panel, "Stop");
  const lines = (await download(panel)).text.split("\n");
  expect(lines.pop()).toBe("");
  expect(lines.every((line, at) => line === `${at + 1} ${(at + 1) ** 2}`)).toBe(true);
});

test("terms that a witness refutes cannot be downloaded", async ({ page }) => {
  await open(page, "fibonacci");
  await drop(page, "b000045.txt", "0 0\n1 1\n2 1\n3 2\n4 4\n");
  await expect(page.getByRole("heading", { name: "b000045.txt" })).toBeVisible();
  const panel = await tool(page, "B-file");
  await press(panel, "Make the b-file");
  await expect(panel).toContainText("first difference at n = 4");
  await expect(panel.getByRole("alert")).toContainText("disagree");
  await expect(panel.getByRole("link")).toHaveCount(0);
});

test("a result says when its boxes or its files have changed", async ({ page }) => {
  await open(page, "five-boom");
  const panel = await tool(page, "B-file");
  await press(panel, "Make the b-file");
  await expect(panel.getByRole("link")).toBeVisible();
  await expect(panel).not.toContainText("changed");
  await panel.getByLabel("Terms").fill("5");
  await expect(panel).toContainText("before you changed the boxes");
  await drop(page, "b102849.txt", "1 2\n");
  await expect(page.getByRole("heading", { name: "b102849.txt" })).toBeVisible();
  await expect(await tool(page, "B-file")).toContainText("before you changed the files");
});

test("an endless run stops where a witness says that the sequence ends", async ({ page }) => {
  const rule = "a(n) = 24 + n for n > 8; a(n) = divisors(24)[n]";
  await open(page, `id = "A018253"\noffset = 1\nformula = "${rule}"`);
  const panel = await tool(page, "B-file");
  await panel.getByLabel("Terms").fill("10^15");
  await press(panel, "Make the b-file");
  await expect(panel.getByRole("alert")).toContainText("disagree");
  await expect(panel.getByRole("link")).toHaveCount(0);
});

test("neither Stop nor a later error hides a mismatch", async ({ page }) => {
  const lines = Array.from({ length: 3000 }, (_, at) => `${at + 1} ${at === 2 ? 999 : at + 1}\n`);
  const defined = (rule) => `id = "A900002"\noffset = 1\nformula = "a(n) = n + 0*${rule}"`;
  await open(page, defined("nextprime(10^(20*n))"));
  await drop(page, "b900002.txt", lines.join(""));
  await expect(page.getByRole("heading", { name: "b900002.txt" })).toBeVisible();
  const panel = await tool(page, "B-file");
  await press(panel, "Make the b-file");
  await expect(panel.getByRole("alert")).toContainText("disagree");
  await press(panel, "Stop");
  await expect(panel).toContainText("Stopped");
  await expect(panel.getByRole("link")).toHaveCount(0);
  await box(page).fill(defined("floor(1/(20 - n))"));
  await press(panel, "Make the b-file");
  await expect(panel).toContainText("first difference at n = 3");
});

test("a file is never taken for the sequence of its name", async ({ page }) => {
  await open(page, "fibonacci");
  await drop(page, "fibonacci", "0 0\n1 1\n2 1\n3 2\n4 4\n");
  await press(page, "Compare with the statement");
  await expect(page.getByRole("tabpanel", { name: "Files" })).toContainText("at n = 4");
});

test("a long paste becomes a file", async ({ page }) => {
  await open(page, "a(n) = 2*n", "0");
  const text = Array.from({ length: 100000 }, (_, n) => `${n} ${2 * n}\n`).join("");
  await page.evaluate((it) => navigator.clipboard.writeText(it), text);
  await box(page).press("ControlOrMeta+v");
  await press(page, "Compare with the statement");
  await expect(page.getByRole("tabpanel", { name: "Files" })).toContainText(
    "100000 terms compared",
  );
  await expect(box(page)).toHaveValue("a(n) = 2*n");
});

test("the form is filled in, and each field can be copied", async ({ page }) => {
  // Its b-file is too long for the memory in which the command would keep it.
  await open(page, "a(n) = 10^500 + n.", "0");
  const panel = await tool(page, "Form");
  await panel.getByLabel("Author").fill("A. N. Author");
  await panel.getByLabel("Python").check();
  await press(panel, "Fill in the form");
  await expect(panel.getByRole("region", { name: "LINKS" })).toContainText("A. N. Author");
  await expect(panel.getByRole("region", { name: "PROG" })).toContainText("(Python)");
  await expect(panel).not.toContainText("Warning");
  await press(panel, "Copy DATA");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^10{500}, 10{499}1, /);
  const { text } = await download(panel);
  expect(text.endsWith(`\n10000 ${10n ** 500n + 10000n}\n`)).toBe(true);
});

test("a pasted b-file is linted, repaired, compared and guessed", async ({ page }) => {
  await open(page, "a(n) = 2^n", "0");
  const panel = await tool(page, "Files");
  const lines = Array.from({ length: 14 }, (_, n) => `${n} ${2 ** n}\n`).join("");
  await panel.getByLabel("Or paste one").fill(lines.replace("3 8", "3\t8"));
  await press(panel, "Add the pasted text");
  await press(panel, "Lint");
  await expect(panel).toContainText("line 4: error");
  await expect(panel).toContainText("of which “Repair” repairs 1");
  await press(panel, "Repair");
  expect((await download(panel)).text).toBe(lines);
  await press(panel, "Compare with the statement");
  await expect(panel).toContainText("14 terms compared (n = 0..13), no difference");
  await press(panel, "Guess");
  await expect(panel).toContainText("Conjecture: a(n) = 2*a(n-1)");
});

test("a dropped entry can be cited, whatever its file is called", async ({ page }) => {
  await open(page, "Partial sums of A900001.");
  await expect(page.getByRole("alert")).toContainText("A900001");
  await drop(page, "search (1).txt", CUBES.map((line) => `%${line}\r\n`).join(""));
  await expect(terms(page)).toContainText("0, 1, 9, 36, 100, 225, 441");
  await press(page, "Remove");
  await expect(page.getByRole("alert")).toContainText("A900001");
});
