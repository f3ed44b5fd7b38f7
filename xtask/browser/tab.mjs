// Opens the page that `cargo xtask platforms` serves, in headless Chromium.

import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const { chromium } = createRequire(import.meta.url)(process.env.PLAYWRIGHT);
const PATIENCE_MS = 300_000;
const FLAGS = [
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // As in a player's browser, sound has to wait for a click.
  "--autoplay-policy=document-user-activation-required",
];

/** Godot's arguments for a page that nobody looks at. */
export const UNSEEN = ["--disable-render-loop", "--audio-driver", "Dummy"];

export class Tab {
  /** The console, since the last load. */
  lines = [];
  /** Exceptions that the page did not catch. */
  crashes = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => this.lines.push(message.text()));
    page.on("pageerror", (error) => this.crashes.push(error.stack ?? String(error)));
  }

  /** Opens the page, with these arguments for Godot. `prepare` is given the page before it loads. */
  static async open(context, godotArguments = [], prepare = async () => {}, link = "") {
    const tab = new Tab(await context.newPage());
    if (godotArguments.length > 0) {
      await tab.page.route(process.env.PAGE, async (route) => {
        const response = await route.fetch();
        const listed = `"args":${JSON.stringify(godotArguments)}`;
        const body = (await response.text()).replace('"args":[]', () => listed);
        await route.fulfill({ response, body });
      });
    }
    await prepare(tab.page);
    await tab.page.goto(link || process.env.PAGE);
    return tab;
  }

  async reload() {
    this.lines = [];
    await this.page.reload();
  }

  /** Returns the first truthy thing that `look` gives. */
  async until(what, look, patience = PATIENCE_MS) {
    const end = Date.now() + patience;
    for (;;) {
      const found = await look();
      if (found) return found;
      if (this.crashes.length > 0 || Date.now() > end) {
        const log = [...this.lines.slice(-40), ...this.crashes].join("\n");
        throw new Error(`never saw ${what}:\n${log}`);
      }
      await sleep(15);
    }
  }

  untilLine(start) {
    return this.until(start, () => this.lines.find((line) => line.startsWith(start)));
  }

  async photograph(name) {
    await this.page.screenshot({ path: join(process.env.FRAMES, `${name}.png`) });
  }
}

/** Runs `work` with a browser, and closes that whatever happens. */
export async function withBrowser(work) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: FLAGS });
  try {
    await work(browser);
  } finally {
    await browser.close();
  }
}

/** Runs each test in turn, and prints the count that the task reads. */
export async function runTests(tests) {
  await withBrowser(async (browser) => {
    for (const [name, test] of Object.entries(tests)) {
      console.log(name);
      await test(browser);
    }
  });
  console.log(`${Object.keys(tests).length} passed`);
}
