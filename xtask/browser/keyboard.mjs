// A new player at a desktop, with real keys and a real mouse.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { KeyboardPlayer } from "./keyboard_player.mjs";
import { distance } from "./player.mjs";
import { runTests, Tab } from "./tab.mjs";

let player;
let downloaded;

await runTests({
  async "the title screen offers only what works"(browser) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
    player = new KeyboardPlayer(await Tab.open(context));
    const { buttons } = await player.until("the title", (state) => state.buttons.Play);
    assert.deepEqual(Object.keys(buttons), ["Build", "Courses", "Credits", "Play", "Settings"]);
    await player.photograph("desktop-title");
    await player.click("Credits");
    await player.click("Next");
    await player.photograph("desktop-credits");
    await player.click("Back");
  },

  async "the pointer lock recovers from Esc"() {
    await player.click("Play");
    await player.untilLocked(true);
    await player.waitFrames(3);
    // Esc goes to the browser's own window, which a headless one lacks. This is what it does there.
    await player.page.evaluate(() => document.exitPointerLock());
    await player.until("the pause menu", (state) => state.buttons.Resume && !state.buttons.Quit);

    // For a second after Esc, the browser refuses the lock.
    await player.page.evaluate(() => {
      const canvas = document.getElementById("canvas");
      const request = canvas.requestPointerLock;
      canvas.requestPointerLock = () => (canvas.requestPointerLock = request);
    });
    await player.click("Resume");
    await player.until(
      "the advice",
      (state) => !state.isPaused && /Click to look/.test(state.words),
    );
    await player.photograph("desktop-unlocked");
    await player.page.mouse.click(640, 360);
    await player.untilLocked(true);
    const { yaw } = await player.waitFrames(3);
    await player.page.mouse.move(700, 360, { steps: 3 });
    await player.until("the camera turning", (state) => state.yaw !== yaw);
  },

  async "a hidden tab pauses and is silent"() {
    await player.setHidden(true);
    await player.until("a pause", (state) => state.isPaused && state.isMuted);
    await player.setHidden(false);
    await player.until("sound", (state) => state.isPaused && !state.isMuted);
    await player.page.keyboard.press("Enter");
    await player.until("play", (state) => !state.isPaused);
  },

  async "the player swims"() {
    await player.run(
      "deep water",
      () => [-40, 230],
      (state) => state.isSwimming,
    );
    await player.photograph("desktop-swimming");
    // The way to the sign passes west of the newcomer's race.
    const ashore = [-62, 176];
    await player.run(
      "the shore",
      () => ashore,
      (state) => distance(state.place, ashore) < 3,
    );
  },

  async "the footrace is reached, started and finished"() {
    const sign = (state) => state.signs.footrace;
    await player.run("the sign", sign, (state) => distance(state.place, sign(state)) < 2.5);
    await player.page.keyboard.press("e");
    await player.until("the start", (state) => state.trial === "racing");
    await player.photograph("desktop-race");
    await player.run(
      "the finish",
      (state) => state.gate,
      (state) => state.best > 0,
    );
    await player.waitFrames(90);
    await player.photograph("desktop-results");
    player.assertCleanConsole();
  },

  async "the record survives a reload, and its ghost can be downloaded"() {
    const { best } = await player.state();
    await player.tab.reload();
    assert.equal((await player.until("the title", (state) => state.buttons.Play)).best, best);
    await player.click("Play");
    await player.until("play", (state) => !state.isPaused);
    await player.page.keyboard.press("Escape");
    await player.click("Ghosts");
    await player.click("Share my ghost");
    await player.click("Footrace");
    const downloading = player.page.waitForEvent("download");
    await player.click("Save as a file");
    const download = await downloading;
    assert.equal(download.suggestedFilename(), `footrace-${best.toFixed(3)}.ghost`);
    downloaded = readFileSync(await download.path());
    await player.click("Back");
    await player.click("Back");
  },

  async "a friend's ghost can be uploaded, and a broken one is named"() {
    const { ghosts } = await player.state();
    await player.upload("friend.ghost", readFileSync("game/mods/footrace/author.ghost"));
    await player.until("the ghost", (state) => state.ghosts === ghosts + 1);
    await player.upload("mine.ghost", downloaded);
    await player.until("the answer", (state) => /will race with you/.test(state.words));
    await player.photograph("desktop-ghosts");
    await player.upload("<b>cut</b>.ghost", downloaded.subarray(0, 50));
    await player.until("the refusal", (state) => /cut.*\.ghost: /.test(state.words));
    player.assertCleanConsole();
  },

  async "a course is picked and finished, and Next leads on"() {
    await player.click("Back");
    await player.click("Map");
    await player.until("the picker", (state) => state.buttons.Looks);
    await player.photograph("desktop-picker");
    await player.click("Looks");
    await player.photograph("desktop-looks");
    await player.click("Back");
    await player.click("Market hurdles");
    await player.until("the start", (state) => state.trial === "racing");
    await player.photograph("desktop-course");
    await player.run(
      "the finish",
      (state) => state.gate,
      (state) => state.trial === "finished",
    );
    await player.page.keyboard.press("n");
    await player.until("the boat", (state) => state.mount === "boat");
    player.assertCleanConsole();
  },

  async "the daily course is made in the page"() {
    await player.page.keyboard.press("m");
    const { x, y } = await player.placeOf("Daily course");
    const began = Date.now();
    await player.page.mouse.click(x, y);
    await player.until("its countdown", (state) => state.course.startsWith("daily-"));
    console.log(`The daily course was ready after ${Date.now() - began} ms.`);
    await player.photograph("desktop-daily");
    player.assertCleanConsole();
  },
});
