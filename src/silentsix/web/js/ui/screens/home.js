/** The first screen. */

import { readGames } from "../../core/game-pages.js";
import { prefs } from "../../device/storage.js";
/** @import { ListedGame } from "../../core/protocol.js" */
/** @import { Screen } from "../shell.js" */
import { transport } from "../../net/transport.js";
import { logo } from "../art.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { button, confirmation } from "../parts/controls.js";
import { foldedList, gameRow } from "../parts/game-list.js";
import { askGrownUp } from "../parts/grown-up.js";
import { guideButton } from "../parts/guide.js";
import { openTable } from "../parts/new-table.js";
import { downloadButton, savedGame } from "../parts/record-file.js";
import { topBar } from "../parts/top-bar.js";
import { go, keepAsking, openDialog, showError } from "../shell.js";
/** @import { GameList } from "../../net/transport.js" */
/** @import { Content } from "../dom.js" */

/**
 * @typedef {object} Extras what only one edition has
 * @property {() => void} [load]
 * @property {(refresh: () => void) => Content} [panels]
 * @property {() => boolean} [hasTables]
 * @property {() => void} [playTogether]
 */

/** @returns {Screen} */
export function homeScreen(/** @type {Extras} */ extras = {}) {
  const lists = [listOf("unfinished", unfinishedActions), listOf("finished", finishedActions)];
  const load = () => {
    for (const each of [...lists, extras]) each.load?.();
  };
  const removeAll = () => transport.removeAll().catch(showError).then(load);
  const ask = () => askGrownUp(t("home.remove_all"), whatGoes("remove_all"), removeAll);

  const view = () =>
    h(
      "main.sheet.home",
      {},
      topBar("", null),
      h("div.welcome", {}, h("div.brand", {}, logo(), h("h1", {}, "Silent Six")), ways(extras)),
      lists[0].view(load),
      extras.panels?.(load),
      lists[1].view(load),
      h(
        "div.row",
        {},
        guideButton(),
        button("print", t("print"), () => go("print")),
        button("open", t("replay.open"), () => go("replay")),
        (lists.some((list) => list.total() > 0) || extras.hasTables?.()) &&
          button("bin", t("home.remove_all"), ask),
      ),
    );
  return { view, start: load };
}

/**
 * @param {GameList} name
 * @param {(game: ListedGame, onRemoved: () => void) => Content} actions
 */
function listOf(name, actions) {
  let list = { games: /** @type {ListedGame[]} */ ([]), total: 0 };
  /** @param {number} least */
  const load = (least = list.games.length) => {
    const askPage = (/** @type {number} */ skip) => transport.games(name, skip);
    const read = () => readGames(askPage, (games) => games.length >= least);
    keepAsking(read, (answer) => {
      list = answer;
    });
  };
  /** @param {() => void} refresh */
  const view = (refresh) => {
    const rows = list.games.map((game) => gameRow(game, actions(game, refresh)));
    const showMore = () => load(list.games.length + 1);
    return foldedList(`home.${name}`, rows, { total: list.total, showMore });
  };
  return { load, view, total: () => list.total };
}

/** @param {string} action */
const whatGoes = (action) => t(`home.${action}_${transport.inviter ? "here" : "what"}`);

/** @param {Extras} extras */
function ways({ playTogether = () => openTable({}) }) {
  const learn = () => openTable({ people: [prefs.me], lesson: true });
  return h(
    "div.ways",
    {},
    button("play", t("home.play"), () => go("play"), { kind: "go big", "data-focus": true }),
    button("learn", t("home.learn"), learn, { kind: "tile" }),
    button("people", t("home.together"), playTogether, { kind: "tile" }),
    button("qr", t("home.join"), () => go("join"), { kind: "tile" }),
  );
}

/**
 * @param {ListedGame} game
 * @param {() => void} onRemoved
 */
function unfinishedActions(game, onRemoved) {
  const remove = () => transport.removeTable(game.code).catch(showError).then(onRemoved);
  const content = [h("ul.games", {}, gameRow(game)), h("p", {}, whatGoes("remove"))];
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

/**
 * @param {ListedGame} game
 * @param {() => void} onRemoved
 */
function finishedActions(game, onRemoved) {
  const { code, number, summary } = game;
  const remove = () => transport.removeGame(code, number).catch(showError).then(onRemoved);
  const what = [h("ul.games", {}, gameRow(game)), h("p", {}, t("home.remove_past"))];
  const ask = () => askGrownUp(t("home.remove_ask"), what, remove);
  return [
    button("bin", t("home.remove"), ask, { kind: "round" }),
    button("eye", t("replay"), () => go(`replay/${code}/${number}`), { kind: "round" }),
    downloadButton(() => savedGame(code, number, summary.players)),
  ];
}
