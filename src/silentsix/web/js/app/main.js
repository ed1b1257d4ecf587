/** The page as the app starts it, with its host in a worker. */

import { chooseScreen, startPage } from "../page.js";
import { homeScreen } from "../screens/home.js";
import { showScreen } from "../shell.js";
import { workerTransport } from "../transport/worker.js";
import { useTransport } from "../transport.js";
import { devicePanel } from "./device-panel.js";
import { startHost } from "./host.js";
import { keepOffline } from "./offline.js";
import { status, watchTrouble } from "./status.js";
import { troubleScreen, whileStarting } from "./waiting.js";

function choose() {
  if (status.trouble) return troubleScreen();
  return chooseScreen(() => homeScreen(devicePanel));
}

const newTable = whileStarting(workerTransport.newTable);
useTransport({
  ...workerTransport,
  newTable(wanted) {
    // Not at opening: Firefox asks the person, and until now there is nothing to keep.
    navigator.storage?.persist?.();
    return newTable(wanted);
  },
});
startHost(keepOffline());
await startPage(choose);
watchTrouble(() => showScreen(choose));
