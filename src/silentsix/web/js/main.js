/** Starts the page, and picks the screen from the address. */

/** @import { Screen } from "./shell.js" */
import { loadArt } from "./art.js";
import { loadLanguage } from "./i18n.js";
import { prefs } from "./prefs.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { printScreen } from "./screens/print.js";
import { replayScreen } from "./screens/replay.js";
import { soloScreen } from "./screens/solo.js";
import { tableScreen } from "./screens/table.js";
import { render, showScreen } from "./shell.js";
import { needsTap, unlockSound } from "./sound.js";
import { unlockSpeech } from "./speech.js";
import { httpTransport } from "./transport/http.js";
import { useTransport } from "./transport.js";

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
    default:
      return homeScreen();
  }
}

function allowSound() {
  if (needsTap()) {
    unlockSpeech();
    setTimeout(render);
  }
  unlockSound();
}

// On the window, so that the control which was tapped hears of it first.
window.addEventListener("click", allowSound);
window.addEventListener("keyup", allowSound);

useTransport(httpTransport);
await Promise.all([loadLanguage(), loadArt()]);
window.addEventListener("hashchange", () => showScreen(chooseScreen));
showScreen(chooseScreen);
