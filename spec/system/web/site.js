// node site.js SITE SCREENSHOTS
// Opens every page of the manual at a phone's width, follows its links, searches, and plays the playground.
const assert = require("assert");
const { join } = require("path");
const { launchChromium, serve } = require("./serve");

const [folder, screenshots] = process.argv.slice(2);

async function checkPages(page, home) {
  const idsOf = new Map([[home, []]]);
  const links = new Set();
  for (const address of idsOf.keys()) {
    assert((await page.goto(address)).ok(), `${address} is missing`);
    const found = await page.evaluate(() => ({
      ids: Array.from(document.querySelectorAll("[id]"), (element) => element.id),
      links: Array.from(document.links, (link) => link.href),
      hasPictures: Array.from(document.images).every((image) => image.naturalWidth > 0),
      fits: document.documentElement.scrollWidth <= innerWidth,
    }));
    assert(found.hasPictures, `${address} has a broken picture`);
    assert(found.fits, `${address} is wider than a phone`);
    idsOf.set(address, found.ids);
    for (const link of found.links.filter((link) => link.startsWith(home))) {
      const [target] = link.split("#");
      links.add(link);
      if (!idsOf.has(target)) idsOf.set(target, []);
    }
  }
  for (const link of links) {
    const [target, id] = link.split("#");
    assert(!id || idsOf.get(target).includes(id), `${link} leads nowhere`);
  }
  console.log(`${idsOf.size} pages and ${links.size} links are whole`);
}

async function checkPlayground(page, home, name) {
  await page.goto(`${home}playground/`);
  const canvas = page.frameLocator("iframe").locator("#canvas");
  await canvas.waitFor();
  const { x, y, width } = await canvas.boundingBox();
  const scale = width / 960;
  const header = { clip: { x, y, width, height: 40 * scale } };
  await page.waitForTimeout(2000);
  const before = await page.screenshot(header);
  await page.mouse.click(x + 850 * scale, y + 20 * scale, { delay: 200 });
  await page.waitForTimeout(2000);
  assert(!before.equals(await page.screenshot(header)), "a click chose no scene");
  await page.screenshot({ path: join(screenshots, `site-${name}.png`) });
}

serve(folder, async (home) => {
  const browser = await launchChromium();
  const phone = await browser.newPage({ viewport: { width: 375, height: 700 } });
  await checkPages(phone, home);
  await checkPlayground(phone, home, "phone");
  await phone.close();

  const desktop = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  await desktop.goto(home);
  await desktop.getByPlaceholder("Search").pressSequentially("teleport", { delay: 200 });
  await desktop.locator('.md-search-result a[href*="reference/world"]').first().waitFor();
  await checkPlayground(desktop, home, "desktop");
  await browser.close();
});
