/** The page as the app starts it: with its host in a worker, or as another device's guest. */

import { callAudio } from "../../device/call-audio.js";
import { clock } from "../../device/clock.js";
import { prefs } from "../../device/storage.js";
import { PeerTransport } from "../../net/peer.js";
import { Inviter } from "../../net/peers/inviter.js";
import { isCutShort, isKey } from "../../net/peers/link.js";
import { randomHex } from "../../net/random.js";
import { useTransport } from "../../net/transport.js";
import { workerTransport } from "../../net/worker.js";
import { character } from "../../ui/art.js";
import { t } from "../../ui/i18n.js";
import { chooseScreen, startPage } from "../../ui/page.js";
import { messagePage } from "../../ui/parts/top-bar.js";
import { homeScreen } from "../../ui/screens/home.js";
import { render, showError, showScreen } from "../../ui/shell.js";
import { devicePanel, keepOfferToInstall } from "./device-panel.js";
import { host, startHost } from "./host.js";
import { invitationList } from "./invitation-list.js";
import { keepOffline } from "./offline.js";
import { SERVERS } from "./servers.js";
import { status, watchTrouble } from "./status.js";
import { troubleScreen, whileStarting } from "./waiting.js";

prefs.load(randomHex(32));
addEventListener("beforeinstallprompt", keepOfferToInstall);

const peerDeps = {
  clock,
  prefs,
  onChange: render,
  onError: showError,
  audio: callAudio,
  servers: SERVERS,
  address: location.origin + location.pathname,
  hasWebRtc: "RTCPeerConnection" in window && isSecureContext,
  loadLibrary: () => import("../../vendor/peers.js"),
};
const own = workerTransport(host, prefs);
const newTable = whileStarting(own.newTable);
const inviter = new Inviter(host, peerDeps);
const local = inviter.extend({
  ...own,
  newTable(wanted) {
    // Not at opening: Firefox asks the person, and until now there is nothing to keep.
    navigator.storage?.persist?.();
    return newTable(wanted);
  },
});
let visit = /** @type {PeerTransport | null} */ (null);
let isStarted = false;

/** A guest's page downloads no Python, and keeps no files. */
function chooseTransport() {
  const [, , code = "", animal] = location.hash.split("/");
  const ownCode = inviter.ownTable(code);
  if (ownCode) history.replaceState(null, "", `#/table/${ownCode}`);
  if (visit?.key !== code) {
    visit?.close();
    visit = isKey(code) && !ownCode ? new PeerTransport(code, animal, peerDeps) : null;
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
