// One player builds a course in a page and sends it as a link, and a friend races it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { KeyboardPlayer } from "./keyboard_player.mjs";
import { distance } from "./player.mjs";
import { runTests, Tab } from "./tab.mjs";

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const GATES = [
  [-43, 174],
  [-45, 160],
  [-46, 146],
];

/** Notes the loudest sample that Godot's mixer has sent. Only the music goes through it. */
function listen() {
  const connect = AudioNode.prototype.connect;
  AudioWorkletNode.prototype.connect = function (...targets) {
    const meter = connect.call(this, new AnalyserNode(this.context));
    const samples = new Float32Array(meter.fftSize);
    setInterval(() => {
      meter.getFloatTimeDomainData(samples);
      window.loudest = Math.max(window.loudest ?? 0, ...samples);
    }, 50);
    return connect.apply(this, targets);
  };
}

async function finish(player) {
  await player.until("the start", (state) => state.trial === "racing");
  await player.run(
    "the finish",
    (state) => state.gate,
    (state) => state.trial === "finished",
  );
  await player.waitFrames(90);
}

let maker;
let friend;
let link;
let file;

await runTests({
  async "the music plays after the first click"(browser) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ ...DESKTOP, permissions });
    maker = new KeyboardPlayer(await Tab.open(context, [], (page) => page.addInitScript(listen)));
    await maker.click("Build");
    await maker.tab.until("music", () => maker.page.evaluate(() => window.loudest > 0.1), 30_000);
  },

  async "a course is built, finished and shared"() {
    await maker.click("On foot");
    for (const gate of GATES) {
      await maker.run(
        "a gate's place",
        () => gate,
        (state) => distance(state.place, gate) < 2,
      );
      await maker.page.keyboard.press("e");
      await maker.until("the gate", (state) => state.offers.gate_widen);
    }
    await maker.photograph("building-editing");
    await maker.page.keyboard.press("r");
    await finish(maker);
    await maker.photograph("building-results");
    await maker.page.keyboard.press("n");
    await maker.click("Copy a link");
    await maker.until("the answer", (state) => /Paste it in a message/.test(state.words));
    link = await maker.page.evaluate(() => navigator.clipboard.readText());
    assert.ok(link.startsWith(`${maker.page.url()}#BRUMA1`), link);
    const downloading = maker.page.waitForEvent("download");
    await maker.click("Save as a file");
    file = readFileSync(await (await downloading).path());
    await maker.photograph("building-share");
    maker.assertCleanConsole();
  },

  async "it is still there after a reload"() {
    await maker.tab.reload();
    await maker.click("Build");
    await maker.until("the course", (state) => state.buttons["My course 1"]);
    await maker.page.close();
  },

  async "a friend opens the link, races the ghost, and watches the replay"(browser) {
    const context = await browser.newContext(DESKTOP);
    friend = new KeyboardPlayer(await Tab.open(context, [], undefined, link));
    await friend.until("the course", (state) => /My course 1/.test(state.words));
    assert.ok(!friend.page.url().includes("#"));
    await friend.photograph("building-received");
    await friend.click("Race");
    await friend.until("the ghost", (state) => state.trial === "racing" && state.rivals === 1);
    await finish(friend);
    await friend.page.keyboard.press("t");
    await friend.until("the replay", (state) => state.isPaused);
    await friend.photograph("building-replay");
    await friend.page.keyboard.press("Escape");
    await friend.until("the results", (state) => !state.isPaused);
    friend.assertCleanConsole();
  },

  async "a cut code is refused, and a pasted one and a file are taken"() {
    await friend.page.keyboard.press("Escape");
    await friend.click("Build");
    friend.page.once("dialog", (box) => box.accept(link.slice(0, -20)));
    await friend.click("Paste a code");
    await friend.until("the refusal", (state) => /cut short/.test(state.words));
    friend.page.once("dialog", (box) => box.accept(`Try this: ${link}`));
    await friend.click("Paste a code");
    await friend.click("Back");
    await friend.upload("course.brumacosta", file);
    await friend.until("the course", (state) => state.buttons.Race);
    friend.assertCleanConsole();
  },
});
