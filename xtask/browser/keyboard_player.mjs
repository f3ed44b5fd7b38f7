// A player with real keys and a real mouse.

import { Player, stickToward } from "./player.mjs";

const LEAN = 0.38;

export class KeyboardPlayer extends Player {
  held = new Set();

  async click(button) {
    const { x, y } = await this.placeOf(button);
    await this.page.mouse.click(x, y);
  }

  async hold(keys) {
    for (const key of this.held) {
      if (!keys.includes(key)) await this.page.keyboard.up(key);
    }
    for (const key of keys) {
      if (!this.held.has(key)) await this.page.keyboard.down(key);
    }
    this.held = new Set(keys);
  }

  /** Runs toward wherever `goal` says, until `holds`. */
  async run(what, goal, holds) {
    await this.until(what, holds, (state) => {
      const { right, down } = stickToward(state, goal(state) ?? state.place);
      const leans = { d: right, a: -right, s: down, w: -down };
      return this.hold(Object.keys(leans).filter((key) => leans[key] > LEAN));
    });
    await this.hold([]);
  }

  untilLocked(isLocked) {
    const look = () => this.page.evaluate(() => document.pointerLockElement !== null);
    return this.tab.until(`a lock of ${isLocked}`, async () => (await look()) === isLocked, 20_000);
  }

  /** Headless Chromium never hides a tab, so the page is told what a real one would tell it. */
  setHidden(isHidden) {
    return this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, isHidden);
  }

  async upload(name, buffer) {
    const choosing = this.page.waitForEvent("filechooser");
    await this.click("Open a file");
    await (await choosing).setFiles({ name, buffer, mimeType: "application/octet-stream" });
  }
}
