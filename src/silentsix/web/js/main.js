/** Starts the page, and picks the screen from the address. */

/** @import { Screen } from "./shell.js" */
import { loadArt } from "./art.js";
import { watchGestures } from "./gestures.js";
import { loadLanguage } from "./i18n.js";
import { prefs } from "./prefs.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { ownerScreen } from "./screens/owner.js";
import { printScreen } from "./screens/print.js";
import { replayScreen } from "./screens/replay.js";
import { soloScreen } from "./screens/solo.js";
import { tableScreen } from "./screens/table.js";
import { render, showScreen } from "./shell.js";
import { needsTap, unlockSound } from "./sound.js";
import { unlockSpeech } from "./speech.js";
import { httpTransport, recallToken } from "./transport/http.js";
import { transport, useTransport } from "./transport.js";

/** @returns {Screen} */
function chooseScreen() {
  const [, route, code = "", number] = location.hash.split("/");
  switch (route) {
    case "play":
      return soloScreen();
    case "join":
      return joinScreen();
    case "table":
      return tableScreen(code, prefs.token);
    case "watch":
      return tableScreen(code, prefs.watchToken);
    case "replay":
      return replayScreen(code, Number(number));
    case "print":
      return printScreen();
    case "owner":
      return transport.owner ? ownerScreen(code, transport.owner) : homeScreen();
    default:
      return homeScreen();
  }
}

/** @param {Event} event */
function allowSound(event) {
  if (!event.isTrusted) return;
  if (needsTap()) setTimeout(render);
  unlockSpeech();
  unlockSound();
}

for (const type of ["click", "touchend", "keyup"]) {
  addEventListener(type, allowSound, { capture: true });
}

useTransport(httpTransport);
watchGestures();
await Promise.all([loadLanguage(), loadArt(), recallToken()]);
window.addEventListener("hashchange", () => showScreen(chooseScreen));
showScreen(chooseScreen);
