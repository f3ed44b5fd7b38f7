// A new player on a phone, with real touch events.

import assert from "node:assert/strict";
import { distance, Player, stickToward } from "./player.mjs";
import { runTests, Tab } from "./tab.mjs";

const SIDEWAYS = { width: 844, height: 390 };
const UPRIGHT = { width: 390, height: 844 };
const LEFT_THUMB = { id: 1, x: 150, y: 280 };
const RIGHT_THUMB = { id: 2, x: 560, y: 200 };
const REACH = 50;

class TouchPlayer extends Player {
  async touch(type, ...touchPoints) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async tap(button) {
    await this.touch("touchStart", await this.placeOf(button));
    await this.waitFrames(2);
    await this.touch("touchEnd");
  }

  /** Pushes the stick toward wherever `goal` says, until `holds`. */
  async go(what, goal, holds) {
    await this.touch("touchStart", LEFT_THUMB);
    await this.until(what, holds, (state) => {
      const { right, down } = stickToward(state, goal(state));
      const thumb = { id: 1, x: LEFT_THUMB.x + right * REACH, y: LEFT_THUMB.y + down * REACH };
      return this.touch("touchMove", thumb);
    });
    await this.touch("touchEnd");
  }

  async use(name) {
    const place = (state) => state.signs[name];
    await this.go(name, place, (state) => distance(state.place, place(state)) < 2);
    await this.tap("use");
  }
}

let player;

await runTests({
  async "an upright phone is asked to turn"(browser) {
    const phone = { viewport: UPRIGHT, isMobile: true, hasTouch: true };
    player = new TouchPlayer(await Tab.open(await browser.newContext(phone)));
    const { isTouch } = await player.until("the title", (state) => state.buttons.Play);
    assert.ok(isTouch && (await player.page.getByText(/on its side/).isVisible()));
    await player.tab.photograph("phone-upright");
    await player.page.setViewportSize(SIDEWAYS);
    assert.ok(!(await player.page.getByText(/on its side/).isVisible()));
    await player.photograph("phone-title");
  },

  async "the settings fit the screen"() {
    await player.tap("Settings");
    assert.ok((await player.until("the quality", (state) => state.buttons.Back)).buttons.Low);
    await player.photograph("phone-settings");
    await player.tap("Back");
  },

  async "the second thumb turns the camera by its own travel"() {
    await player.tap("Play");
    const { yaw } = await player.until("the controls", (state) => state.buttons.jump);
    await player.touch("touchStart", LEFT_THUMB);
    await player.touch("touchStart", LEFT_THUMB, RIGHT_THUMB);
    const moved = { ...LEFT_THUMB, x: LEFT_THUMB.x + 2 };
    await player.touch("touchMove", moved, RIGHT_THUMB);
    await player.waitFrames(2);
    await player.touch("touchMove", moved, { ...RIGHT_THUMB, x: RIGHT_THUMB.x + 30 });
    const turn = yaw - (await player.until("a turn", (state) => state.yaw !== yaw)).yaw;
    assert.ok(turn > 0.1 && turn < 0.5, `the camera turned by ${turn}`);
    await player.touch("touchMove", moved, RIGHT_THUMB);
    await player.touch("touchEnd");
    await player.photograph("phone-beach");
  },

  async "the sky rings are started"() {
    await player.use("broom");
    await player.until("the broom", (state) => state.offers.broom);
    await player.use("sky_rings");
    await player.until("an armed trial", (state) => state.trial === "armed");
    await player.tap("restart");
    await player.until("flight", (state) => state.mount === "broom");
    await player.go(
      "the start",
      (state) => state.gate,
      (state) => state.trial === "racing",
    );
    await player.photograph("phone-race");
  },

  async "turning the phone upright pauses"() {
    await player.page.setViewportSize(UPRIGHT);
    await player.until("a pause", (state) => state.isPaused);
    await player.page.setViewportSize(SIDEWAYS);
    await player.photograph("phone-paused");
    await player.tap("Ghosts");
    await player.until("the page", (state) => state.buttons["Open a file"]);
    await player.photograph("phone-ghosts");
    player.assertCleanConsole();
  },
});
