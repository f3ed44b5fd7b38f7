// The game's page as it ships: the loading bar, a download that fails, and sound after a click.

import assert from "node:assert/strict";
import { runTests, Tab } from "./tab.mjs";

const SMALL = { viewport: { width: 640, height: 360 } };

/** Passes whatever goes to the speakers through an analyser too. */
function listenToSpeakers() {
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (destination, ...rest) {
    if (destination instanceof AudioDestinationNode) {
      window.ear ??= destination.context.createAnalyser();
      connect.call(this, window.ear);
    }
    return connect.call(this, destination, ...rest);
  };
}

function loudness() {
  const samples = new Float32Array(window.ear.fftSize);
  window.ear.getFloatTimeDomainData(samples);
  return Math.max(...samples.map(Math.abs));
}

/** Playwright's own way of evaluating counts as a click, which would let the sound start. */
async function evaluateWithoutClick(session, expression) {
  const { result } = await session.send("Runtime.evaluate", { expression, returnByValue: true });
  return result.value;
}

await runTests({
  async "the bar follows the whole download"(browser) {
    const context = await browser.newContext(SMALL);
    // The largest file never comes.
    const tab = await Tab.open(context, [], (page) => page.route("**/index.side.wasm", () => {}));
    const share = () => tab.page.evaluate(() => document.querySelector("progress").value);
    await tab.until("some progress", async () => (await share()) > 0.02);
    await tab.page.waitForTimeout(2000);
    assert.ok((await share()) < 0.6, "the bar leaves out the largest file");
    await tab.photograph("loading");
    await context.close();
  },

  async "a download that fails is named"(browser) {
    const context = await browser.newContext(SMALL);
    const breakLibrary = (page) => page.route("**/brumacosta.wasm", (route) => route.abort());
    const tab = await Tab.open(context, [], breakLibrary);
    await tab.page.getByText(/could not be loaded/).waitFor();
    await tab.photograph("loading-failed");
    await context.close();
  },

  async "the sea is heard after the first click"(browser) {
    const context = await browser.newContext(SMALL);
    const tab = await Tab.open(context, [], (page) => page.addInitScript(listenToSpeakers));
    const session = await context.newCDPSession(tab.page);
    const look = (expression) => evaluateWithoutClick(session, expression);
    await tab.until("the game", () => look("window.ear && !document.getElementById('loading')"));
    assert.equal(await look("window.ear.context.state"), "suspended");
    await tab.page.mouse.click(320, 150);
    await tab.until("sound", async () => (await look(`(${loudness})()`)) > 0.003);
    assert.deepEqual(tab.crashes, []);
    await context.close();
  },
});
