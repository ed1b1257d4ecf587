/** Stored games, each with what tells it from the others. */

/** @import { Content } from "../dom.js" */
/** @import { ListedGame } from "../../core/protocol.js" */
import { cardBack, icon, picture } from "../art.js";
import { h } from "../dom.js";
import { namesOf, t, words } from "../i18n.js";
import { avatar, more } from "./controls.js";

const UNFOLDED = 3;

/**
 * @param {string} title
 * @param {ListedGame[] | undefined} games latest first
 * @param {(game: ListedGame) => Content} actions
 */
export function gameList(title, games, actions) {
  if (!games?.length) return null;
  const rows = games.map((game) => gameRow(game, actions(game)));
  const older = rows.splice(UNFOLDED);
  return h(
    "section.panel",
    { key: title },
    h("h2", {}, t(title)),
    h("ul.games", {}, rows),
    older.length > 0 &&
      more(t("home.older", { count: older.length }), h("ul.games", {}, older), "clock"),
  );
}

/**
 * @param {ListedGame} game
 * @param {Content} [actions]
 */
export function gameRow({ code, number, time, summary }, actions) {
  const { players, winners, target, round, hand_sizes, scores } = summary;
  const faces = players.map((player, seat) =>
    h(
      "span",
      {},
      avatar(player, winners.includes(seat) && picture("trophy")),
      hand_sizes && h("b.few", {}, cardBack(), hand_sizes[seat]),
      target !== null && scores && h("b.few", {}, icon("trophy"), scores[seat]),
    ),
  );
  const standing = round && t("round", { number: round });
  const when = words.date(time * 1000);
  const facts = target === null ? [when] : [t("length.to", { target }), standing, when];
  return h(
    "li",
    { key: `${code} ${number}` },
    h("span.faces", {}, faces),
    h(
      "span.words",
      {},
      h("b", {}, namesOf(players)),
      facts.map((fact) => (fact ? h("span.small", {}, fact) : null)),
    ),
    actions && h("span.actions", {}, actions),
  );
}
