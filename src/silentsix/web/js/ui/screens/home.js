/** The first screen. */

import { prefs } from "../../device/storage.js";
/** @import { Home, ListedGame } from "../../core/protocol.js" */
/** @import { Screen } from "../shell.js" */
import { transport } from "../../net/transport.js";
import { logo } from "../art.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, confirmation } from "../parts/controls.js";
import { gameList, gameRow } from "../parts/game-list.js";
import { guideButton } from "../parts/guide.js";
import { openTable } from "../parts/new-table.js";
import { downloadButton, savedGame } from "../parts/record-file.js";
import { topBar } from "../parts/top-bar.js";
import { go, keepAsking, openDialog, showError } from "../shell.js";

/**
 * @param {(refresh: () => void) => import("../dom.js").Content} [extra] what only one edition has
 * @returns {Screen}
 */
export function homeScreen(extra) {
  let home = /** @type {Home | null} */ (null);
  const load = () =>
    keepAsking(transport.home, (answer) => {
      home = answer;
    });

  const view = () =>
    h(
      "main.sheet.home",
      {},
      topBar("", null),
      h("div.welcome", {}, h("div.brand", {}, logo(), h("h1", {}, "Silent Six")), ways()),
      gameList("home.unfinished", home?.unfinished, (game) => unfinishedActions(game, load)),
      extra?.(load),
      gameList("home.finished", home?.finished, finishedActions),
      h(
        "div.row",
        {},
        guideButton(),
        button("print", t("print"), () => go("print")),
        button("open", t("replay.open"), () => go("replay")),
      ),
    );
  return { view, start: load };
}

function ways() {
  const learn = () => openTable({ people: [prefs.me], lesson: true });
  return h(
    "div.ways",
    {},
    button("play", t("home.play"), () => go("play"), { kind: "go big", "data-focus": true }),
    button("learn", t("home.learn"), learn, { kind: "tile" }),
    button("people", t("home.together"), () => openTable({}), { kind: "tile" }),
    transport.invitations && button("qr", t("home.join"), () => go("join"), { kind: "tile" }),
  );
}

/**
 * @param {ListedGame} game
 * @param {() => void} onRemoved
 */
function unfinishedActions(game, onRemoved) {
  const remove = () => transport.removeTable(game.code).catch(showError).then(onRemoved);
  const what = t(transport.inviter ? "home.remove_here" : "home.remove_what");
  const content = [h("ul.games", {}, gameRow(game)), h("p", {}, what)];
  const question = () =>
    confirmation(
      "remove",
      t("home.remove_ask"),
      content,
      ["check", t("home.keep")],
      ["bin", t("home.remove"), remove],
    );
  return [
    button("bin", t("home.remove"), () => openDialog(question), { kind: "round" }),
    button("play", t("home.resume"), () => go(`table/${game.code}`), { kind: "go round" }),
  ];
}

/** @param {ListedGame} game */
function finishedActions({ code, number, summary }) {
  const watch = () => go(`replay/${code}/${number}`);
  return [
    button("eye", t("replay"), watch, { kind: "round" }),
    downloadButton(() => savedGame(code, number, summary.players)),
  ];
}
