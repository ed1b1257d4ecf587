/** The first screen. */

import { icon, logo, picture } from "../art.js";
import { h } from "../dom.js";
import { language, namesOf, t } from "../i18n.js";
import { avatar, button } from "../parts/controls.js";
import { guideButton } from "../parts/guide.js";
import { openTable } from "../parts/new-table.js";
import { downloadButton, savedGame } from "../parts/record-file.js";
import { topBar } from "../parts/top-bar.js";
import { prefs } from "../prefs.js";
import { go, keepAsking, render } from "../shell.js";
/** @import { Home, ListedGame } from "../protocol.js" */
/** @import { Screen } from "../shell.js" */
import { transport } from "../transport.js";

/** @returns {Screen} */
export function homeScreen() {
  /** @type {Home | null} */
  let home = null;
  keepAsking(transport.home, (answer) => {
    home = answer;
    render();
  });

  const view = () =>
    h(
      "main.sheet.home",
      {},
      topBar("", null),
      h("div.welcome", {}, h("div.brand", {}, logo(), h("h1", {}, "Silent Six")), ways()),
      gameList("home.unfinished", home?.unfinished, unfinishedRow),
      gameList("home.finished", home?.finished, finishedRow),
      h(
        "div.row",
        {},
        guideButton(),
        button("print", t("print"), () => go("print")),
        button("open", t("replay.open"), () => go("replay")),
      ),
    );
  return { view };
}

function ways() {
  const learn = () => openTable({ people: [prefs.me], lesson: true });
  return h(
    "div.ways",
    {},
    button("play", t("home.play"), () => go("play"), { kind: "go big", "data-focus": true }),
    button("learn", t("home.learn"), learn, { kind: "tile" }),
    button("people", t("home.together"), () => openTable({}), { kind: "tile" }),
    button("qr", t("home.join"), () => go("join"), { kind: "tile" }),
  );
}

/**
 * @param {string} title
 * @param {ListedGame[] | undefined} games
 * @param {(game: ListedGame) => import("../dom.js").Content} actions
 */
export function gameList(title, games, actions) {
  if (!games?.length) return null;
  const rows = games.map((game) => {
    const { players, winners } = game.summary;
    const faces = players.map((player, seat) =>
      avatar(player, winners.includes(seat) && picture("trophy")),
    );
    const when = new Date(game.time * 1000).toLocaleString(language, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const words = h("span.words", {}, h("b", {}, namesOf(players)), h("span.small", {}, when));
    return h("li", {}, h("span.faces", {}, faces), words, h("span.actions", {}, actions(game)));
  });
  return h("section.panel", { key: title }, h("h2", {}, t(title)), h("ul.games", {}, rows));
}

/** @param {ListedGame} game */
function unfinishedRow({ code }) {
  return button(icon("play"), t("home.resume"), () => go(`table/${code}`), { kind: "go round" });
}

/** @param {ListedGame} game */
function finishedRow({ code, number, summary }) {
  const watch = () => go(`replay/${code}/${number}`);
  return [
    button("eye", t("replay"), watch, { kind: "round" }),
    downloadButton(() => savedGame(code, number, summary.players)),
  ];
}
