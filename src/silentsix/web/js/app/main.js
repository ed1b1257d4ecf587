/** The page as the app starts it: with its host in a worker, or as another device's guest. */

import { character } from "../art.js";
import { t } from "../i18n.js";
import { chooseScreen, startPage } from "../page.js";
import { messagePage } from "../parts/top-bar.js";
import { ownTable, withGuests } from "../peers/inviter.js";
import { isCutShort, isKey } from "../peers/link.js";
import { homeScreen } from "../screens/home.js";
import { showScreen } from "../shell.js";
import { PeerTransport } from "../transport/peer.js";
import { workerTransport } from "../transport/worker.js";
import { useTransport } from "../transport.js";
import { devicePanel } from "./device-panel.js";
import { startHost } from "./host.js";
import { invitationList } from "./invitation-list.js";
import { keepOffline } from "./offline.js";
import { status, watchTrouble } from "./status.js";
import { troubleScreen, whileStarting } from "./waiting.js";

const newTable = whileStarting(workerTransport.newTable);
const local = withGuests({
  ...workerTransport,
  newTable(wanted) {
    // Not at opening: Firefox asks the person, and until now there is nothing to keep.
    navigator.storage?.persist?.();
    return newTable(wanted);
  },
});
/** @type {PeerTransport | null} */
let visit = null;
let isStarted = false;

/** A guest's page downloads no Python, and keeps no files. */
function chooseTransport() {
  const [, , code = "", animal] = location.hash.split("/");
  const own = ownTable(code);
  if (own) history.replaceState(null, "", `#/table/${own}`);
  if (visit?.key !== code) {
    visit?.close();
    visit = isKey(code) && !own ? new PeerTransport(code, animal) : null;
  }
  if (!visit && !isStarted) startHost(keepOffline());
  isStarted ||= !visit;
  useTransport(visit ?? local);
}

function cutShortPage() {
  return messagePage(character("lazy"), t("invite.cut_short"));
}

function choose() {
  chooseTransport();
  if (isCutShort(location.hash)) return { view: cutShortPage };
  if (status.trouble && !visit) return troubleScreen();
  return chooseScreen(() => homeScreen((load) => [invitationList(), devicePanel(load)]));
}

chooseTransport();
await startPage(choose);
watchTrouble(() => visit || showScreen(choose));
