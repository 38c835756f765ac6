// node browser.js chromium|firefox FOLDER [SCREENSHOTS]
// Serves a love.js game, and prints what it prints until a line starts with PASSED or FAILED. With a folder
// for screenshots, the game is the playground, and is played with the keys and the mouse.
const { spawn } = require("child_process");
const { mkdtempSync, rmSync } = require("fs");
const { tmpdir } = require("os");
const { join } = require("path");
const { launchChromium, serve } = require("./serve");

const [browserName, folder, screenshots] = process.argv.slice(2);
const MINUTES = 20;
// The page reports by plain requests, so that Firefox needs no driver. love.js shows a Lua error as an alert.
const REPORTER = `<script>
  const report = (line) => { const r = new XMLHttpRequest(); r.open("POST", "/", false); r.send(line); };
  console.log = console.error = report;
  window.alert = (line) => report("FAILED: " + line);
  addEventListener("error", (event) => report("FAILED: " + event.message));
</script>`;

const lines = [];
let finish;
const finished = new Promise((resolve) => (finish = resolve));
setTimeout(() => finish("FAILED: out of time"), MINUTES * 60000).unref();

function onPost(line) {
  lines.push(line);
  if (/^(PASSED|FAILED)/.test(line)) finish(line);
  else if (!line.startsWith("figures")) console.log(line);
}

async function play(page) {
  async function shows(pattern) {
    lines.length = 0;
    for (let tries = 0; !lines.some((line) => pattern.test(line)); tries++) {
      if (tries === 600) throw new Error(`no ${pattern} in "${lines.at(-1)}"`);
      await page.waitForTimeout(100);
    }
  }
  await shows(/blasts/);
  const canvas = page.locator("#canvas");
  const corner = await canvas.boundingBox();
  const point = (x, y) => page.mouse.move(corner.x + x, corner.y + y);
  async function scene(key, name, x, y, pattern, action) {
    await page.keyboard.press(key);
    await point(x, y);
    await action?.();
    await shows(pattern);
    await canvas.screenshot({ path: join(screenshots, `web-${name}.png`) });
    await page.mouse.up();
  }
  await scene("7", "craters", 600, 330, /blasts [1-9]/, () => page.mouse.down());
  await scene("1", "segments", 680, 440, /out-of-range/, async () => {
    await page.mouse.down();
    await page.waitForTimeout(500);
    await point(360, 240);
  });
  await scene("3", "light", 470, 330, /corners/);
  await scene("4", "platformer", 0, 0, /coins [1-9]/, () => page.keyboard.down("ArrowRight"));
  await scene("8", "guards", 300, 300, /chasing [1-9]/);
  await scene("9", "horde", 500, 305, /heels [1-9]/);
  await scene("0", "pile", 640, 420, /impacts [1-9]/, () => page.mouse.down());
  return "PASSED: the playground played";
}

async function openChromium(address) {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1100, height: 850 } });
  await page.goto(address, { waitUntil: "commit" });
  if (screenshots) play(page).then(finish, (fault) => finish(`FAILED: ${fault.message}`));
  return () => browser.close();
}

function openFirefox(address) {
  const profile = mkdtempSync(join(tmpdir(), "graze-firefox-"));
  const firefox = spawn("firefox-esr", ["--headless", "--profile", profile, address], { stdio: "ignore" });
  firefox.on("exit", () => rmSync(profile, { recursive: true, force: true, maxRetries: 9 }));
  return () => firefox.kill();
}

async function run(address) {
  const close = await (browserName === "firefox" ? openFirefox : openChromium)(address);
  const verdict = await finished;
  console.log(verdict);
  process.exitCode = verdict.startsWith("PASSED") ? 0 : 1;
  await close();
}

serve(folder, run, { head: REPORTER, onPost });
