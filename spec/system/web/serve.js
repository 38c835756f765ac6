// A web server and a browser, for the tests of the web build and of the site.
const { execSync } = require("child_process");
const { readFileSync } = require("fs");
const { createServer } = require("http");
const { extname, join } = require("path");
const { text } = require("stream/consumers");
const { chromium } = require("playwright-core");

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

// Serves a folder until `use` is done with its address. `head` goes first in each page, and `onPost` gets
// what a page posts.
exports.serve = (folder, use, { head = "", onPost } = {}) => {
  const server = createServer(async (request, response) => {
    if (request.method === "POST") {
      onPost(await text(request));
      return response.end();
    }
    try {
      const path = join(folder, new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html"));
      const body = readFileSync(path);
      response.writeHead(200, {
        "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
        // The threaded build needs these.
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Embedder-Policy": "require-corp",
      });
      response.end(extname(path) === ".html" ? String(body).replace("<head>", `<head>${head}`) : body);
    } catch {
      response.writeHead(404).end();
    }
  });
  server.listen(0, "127.0.0.1", async () => {
    await use(`http://127.0.0.1:${server.address().port}/`);
    server.close().closeAllConnections();
  });
};

exports.launchChromium = () =>
  chromium.launch({
    executablePath: String(execSync("command -v chromium")).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-background-networking"],
  });
