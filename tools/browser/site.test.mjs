// Drives `poolgit site` in Chromium: from disk, under a path prefix, and with --serve.
// It needs chromium and poolgit on PATH. With SCREENSHOT=FILE it also takes the README's picture.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "poolgit-site-"));
const pool = path.join(scratch, "checkout");
const pages = path.join(scratch, "pages");
const onDisk = pathToFileURL(pages) + "/";
const env = { PATH: process.env.PATH, HOME: scratch, GIT_CONFIG_NOSYSTEM: "1" };
const run = (program, ...args) => execFileSync(program, args, { cwd: pool, env });

// The host serves the written pages under a prefix, and notes every request for anything else.
const prefix = "/team/pool/";
const strayRequests = [];
const host = http.createServer((request, answer) => {
  const name = request.url.split("?")[0];
  const file = path.join(pages, name.slice(prefix.length));
  if (!name.startsWith(prefix) || !fs.existsSync(file)) {
    strayRequests.push(request.url);
    return answer.writeHead(404).end();
  }
  const type = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" }[path.extname(file)];
  answer.writeHead(200, { "Content-Type": type }).end(fs.readFileSync(file));
});

let browser, origin, server, served;

before(async () => {
  await once(host.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${host.address().port}`;
  execFileSync(fileURLToPath(new URL("pool.sh", import.meta.url)), [pool], { env });
  fs.writeFileSync(
    path.join(pool, "raw/markup.md"),
    `---\ntags: ['"><script>window.ran = 1</script>']\n---\n# Markup <img src=x onerror="window.ran = 1">\n\n` +
      `<script>window.ran = 1</script>\n\n[Press](javascript:window.ran=1) ![A chart](${origin}/chart.png)\n` +
      `<img src="${origin}/pixel.png"> ${"wide".repeat(60)}\n`,
  );
  run("git", "add", "-A");
  run("git", "commit", "-q", "--no-verify", "-m", "Add a note with markup");
  run("poolgit", "site", pages, "--free-text");
  server = spawn("poolgit", ["site", "--serve", "--port", "0"], { cwd: pool, env, stdio: ["ignore", "pipe", "inherit"] });
  served = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
  browser = await chromium.launch({
    executablePath: String(execFileSync("sh", ["-c", "command -v chromium"])).trim(),
    args: [
      "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
      "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
});

after(async () => {
  await browser?.close();
  server?.kill();
  host.close();
  fs.rmSync(scratch, { recursive: true });
});

// visit opens a page for the length of a story, which must end with no error in the console and no stray request.
async function visit(address, options, story) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(address);
  await story(page);
  await page.close();
  assert.deepEqual([...errors, ...strayRequests], []);
}

// arrive waits until the page with that heading has loaded, with its scripts.
async function arrive(page, heading) {
  await page.getByRole("heading", { level: 1, name: heading }).waitFor();
  await page.waitForLoadState("load");
}

const count = (page, text) => page.locator("#found").getByText(text).waitFor();

for (const [place, top] of Object.entries({
  "from disk": () => onDisk,
  "under a prefix": () => origin + prefix,
  "served": () => served,
})) {
  test(`the keyboard finds an item and follows its links, ${place}`, () =>
    visit(top() + "index.html", {}, async (page) => {
      await arrive(page, "4 of 6 gated items can be relied on");
      await page.keyboard.type("/bounds the HARM\n");
      await arrive(page, "Items");
      await count(page, /^1 of/);
      assert.equal(await page.locator("#items mark").textContent(), "bounds");
      await page.keyboard.press("ArrowDown");
      await page.keyboard.press("Enter");
      await arrive(page, "Access tokens last 15 minutes");
      assert.match(await page.locator("aside").innerText(), /the load test passed[^]*Approved by[^]*tokenTTL/);
      await page.getByRole("link", { name: "the rule on refreshing" }).press("Enter");
      await arrive(page, "Refresh once on a 401");
      await page.locator(".graph a", { hasText: "Load test" }).press("Enter");
      await arrive(page, "Load test of the sign-in service");
    }));
}

test("filters and words narrow the list together, and outlast a reload", () =>
  visit(onDisk + "items.html", {}, async (page) => {
    await page.getByLabel("Tag").selectOption("auth");
    await count(page, /^3 of/);
    await page.getByLabel("Tier").selectOption("canonical");
    await page.getByLabel("Search").fill("revokes");
    await page.reload();
    await count(page, /^1 of/);
    await page.getByLabel("Standing").selectOption("stale");
    await count(page, /^None of/);
  }));

test("users' markup stays text, even without the page's policy", () =>
  visit(origin + prefix + "items.html?q=window.ran", { bypassCSP: true }, async (page) => {
    await count(page, /^1 of/);
    assert.equal(await page.evaluate("window.ran"), undefined);
    await page.locator("#items a").click();
    await arrive(page, "Markup <img");
    await page.getByText("Press", { exact: true }).click();
    assert.equal(await page.evaluate("window.ran"), undefined);
    assert.equal(await page.locator("main img, main script").count(), 0);
  }));

test("every page fits a phone, in light and in dark", async () => {
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    await visit(onDisk + "index.html", { colorScheme, viewport: { width: 360, height: 740 } }, async (page) => {
      for (const file of fs.readdirSync(pages, { recursive: true }).filter((name) => name.endsWith(".html"))) {
        await page.goto(onDisk + file);
        assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= 360, file);
      }
      backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
    });
  }
  assert.equal(backgrounds.size, 2);
});

test("the list is whole without scripts", () =>
  visit(onDisk + "items.html", { javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.locator("#items a:visible").count(), fs.readdirSync(path.join(pages, "item")).length);
  }));

test("served pages follow the work tree", () =>
  visit(served + "items.html?q=okapi", {}, async (page) => {
    await count(page, /^None of/);
    fs.writeFileSync(path.join(pool, "raw/new.md"), "An okapi was seen.\n");
    await page.reload();
    await count(page, /^1 of/);
  }));

if (process.env.SCREENSHOT) {
  test("the README's picture", () =>
    visit(onDisk + "items.html", { viewport: { width: 1120, height: 860 } }, async (page) => {
      await page.getByRole("link", { name: "Access tokens last 15 minutes" }).click();
      await arrive(page, "Access tokens last 15 minutes");
      await page.screenshot({ path: process.env.SCREENSHOT });
    }));
}
