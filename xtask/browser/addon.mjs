// The addon in a page: records across reloads, tabs and blocked storage, and bad input.
// The page is xtask/page_project.

import assert from "node:assert/strict";
import { runTests, Tab, UNSEEN } from "./tab.mjs";

const ANSWER = "answer: ";

async function open(context, ...sabotages) {
  const prepare = (page) => Promise.all(sabotages.map((script) => page.addInitScript(script)));
  const tab = await Tab.open(context, UNSEEN, prepare);
  await tab.untilLine("ready");
  return tab;
}

async function reload(tab) {
  await tab.reload();
  await tab.untilLine("ready");
}

async function ask(tab, method, ...values) {
  tab.lines = [];
  await tab.page.evaluate(
    ([name, json]) => window.ask(name, json),
    [method, JSON.stringify(values)],
  );
  return JSON.parse((await tab.untilLine(ANSWER)).slice(ANSWER.length));
}

function blockDatabase() {
  IDBFactory.prototype.open = () => {
    throw new DOMException("The user denied permission.", "SecurityError");
  };
}

function blockLocalStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied.", "SecurityError");
    },
  });
}

function fillLocalStorage() {
  for (let size = 1 << 22; size > 0; size >>= 1) {
    try {
      localStorage.setItem(`another game ${size}`, "x".repeat(size));
    } catch {
      // A smaller one may fit.
    }
  }
}

/** Finishes a course with part of the storage unusable, and returns what is known after a reload. */
async function raceWith(browser, ...sabotages) {
  const context = await browser.newContext();
  const tab = await open(context, ...sabotages);
  await ask(tab, "race", "dash", 2);
  const status = await ask(tab, "status");
  assert.deepEqual(await ask(tab, "best_times"), { dash: 2 });
  // Godot stores its files in the background.
  await tab.page.waitForTimeout(1500);
  await reload(tab);
  const times = await ask(tab, "best_times");
  await context.close();
  return { ...status, times };
}

await runTests({
  async "records survive a reload and two tabs, and a clearing stays"(browser) {
    const context = await browser.newContext();
    const first = await open(context);
    const second = await open(context);
    const odd = 'it\'s "odd" </script> \\ ñ';
    assert.equal(await ask(first, "race", "dash", 2), 2);
    await ask(first, "race", odd, 4);
    await ask(second, "race", "dash", 3);
    await ask(second, "race", "hill", 5);
    assert.deepEqual((await ask(first, "status")).problems, []);

    // The tab that knows least writes last.
    await ask(first, "write_own_file");
    await first.page.waitForTimeout(1500);
    await reload(second);
    assert.deepEqual(await ask(second, "best_times"), { dash: 2, hill: 5, [odd]: 4 });

    await ask(second, "clear", odd);
    await ask(first, "race", "dash", 1);
    await reload(second);
    assert.deepEqual(await ask(second, "best_times"), { dash: 1, hill: 5 });
    await context.close();
  },

  async "storage that is blocked gives a message, and nothing is called saved"(browser) {
    const { saves, problems, times } = await raceWith(browser, blockDatabase, blockLocalStorage);
    assert.deepEqual([saves, problems.length, times], [0, 1, {}]);
    assert.match(problems[0], /blocks this page's storage/);
  },

  async "with no database the records last in local storage"(browser) {
    const { problems, times } = await raceWith(browser, blockDatabase);
    assert.deepEqual(times, { dash: 2 });
    assert.match(problems.join(), /blocks this page's files/);
  },

  async "with local storage full the records last in the database"(browser) {
    const { problems, times } = await raceWith(browser, fillLocalStorage);
    assert.deepEqual(times, { dash: 2 });
    assert.match(problems.join(), /blocked or full/);
  },

  async "every script compiles, whatever this template leaves out"(browser) {
    const tab = await open(browser);
    const atStart = tab.lines;
    assert.ok((await ask(tab, "load_all_under", "res://addons/gatelap/")) > 100);
    const errors = [...atStart, ...tab.lines].filter((line) => line.includes("ERROR"));
    assert.deepEqual(errors, []);
    await tab.page.close();
  },

  async "bad input and a thread leave the page running"(browser) {
    const tab = await open(browser);
    assert.equal(await ask(tab, "use_a_thread"), true);
    assert.ok((await ask(tab, "give_bad_input")) > 1000);
    assert.match(tab.lines.join("\n"), /panic/, "nothing panicked, so catching one was not tried");
    assert.equal(await ask(tab, "race", "afterwards", 2), 2);
    assert.deepEqual(tab.crashes, []);
  },
});
