// What the keyboard's player and the touch screen's have in common. The game has xtask/probes/game.gd.

import assert from "node:assert/strict";

const PATIENCE_MS = 120_000;

export class Player {
  constructor(tab) {
    this.tab = tab;
    this.page = tab.page;
  }

  async state() {
    return JSON.parse((await this.page.evaluate(() => window.state)) ?? "null");
  }

  /** Returns the state once it `holds`. `act` is called with each state before that. */
  async until(what, holds, act = async () => {}) {
    let last;
    const look = async () => {
      last = await this.state();
      if (!last || holds(last)) return last;
      await act(last);
    };
    return this.tab.until(what, look, PATIENCE_MS).catch((error) => {
      throw new Error(`${error.message}\n${JSON.stringify(last)}`);
    });
  }

  async waitFrames(count) {
    const { frames } = await this.state();
    return this.until(`${count} frames`, (state) => state.frames >= frames + count);
  }

  /** Where a button is on the page. */
  async placeOf(button) {
    await this.until(`the button ${button}`, (state) => state.buttons[button]);
    // A new page is laid out over a frame or two.
    const [x, y] = (await this.waitFrames(3)).buttons[button];
    const { width, height } = this.page.viewportSize();
    return { x: x * width, y: y * height };
  }

  async photograph(name) {
    const { drawn } = await this.state();
    await this.page.evaluate(() => (window.isDrawing = true));
    await this.until("a drawn frame", (state) => state.drawn > drawn + 1);
    await this.tab.photograph(name);
    await this.page.evaluate(() => (window.isDrawing = false));
  }

  assertCleanConsole() {
    const isHarmless = (line) => /size_flags_changed|visibility_changed/.test(line);
    const errors = this.tab.lines.filter((line) => line.includes("ERROR") && !isHarmless(line));
    assert.deepEqual([...errors, ...this.tab.crashes], []);
  }
}

export function distance(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** The way to a place as the camera sees it: `right` and `down` on a stick. */
export function stickToward(state, place) {
  const heading = Math.atan2(state.place[0] - place[0], state.place[1] - place[1]);
  const angle = state.yaw - heading;
  return { right: Math.sin(angle), down: -Math.cos(angle) };
}
