// Runs the page until it prints a line of JSON, and prints its console up to there.
//
//   result.mjs RUN_FILE ARGUMENT...
//
// Unless RUN_FILE is empty, the game saves its run, and it is fetched from the browser's storage.

import { writeFileSync } from "node:fs";
import { Tab, UNSEEN, withBrowser } from "./tab.mjs";

const [runFile, ...gameArguments] = process.argv.slice(2);
const STORED_RUN = "/userfs/godot/app_userdata/Brumacosta/run.ghost";

function readStoredFile(path) {
  return new Promise((resolve) => {
    indexedDB.open("/userfs").onsuccess = (opened) => {
      const files = opened.target.result.transaction("FILE_DATA").objectStore("FILE_DATA");
      files.get(path).onsuccess = (read) => {
        const contents = read.target.result?.contents;
        resolve(contents && Array.from(contents));
      };
    };
  });
}

await withBrowser(async (browser) => {
  // A page gets at most 60 frames a second, so the game has 30 ticks in each.
  const pace = ["--fixed-fps", runFile ? "2" : "60"];
  const saving = runFile ? ["--save-run", "user://run.ghost"] : [];
  const tab = await Tab.open(browser, [...UNSEEN, ...pace, "--", ...gameArguments, ...saving]);
  const result = await tab.untilLine("{");
  if (runFile) {
    const bytes = await tab.until("the run", () => tab.page.evaluate(readStoredFile, STORED_RUN));
    writeFileSync(runFile, Buffer.from(bytes));
  }
  console.log(tab.lines.slice(0, tab.lines.indexOf(result) + 1).join("\n"));
});
