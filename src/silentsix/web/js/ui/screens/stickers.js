/** A player's sticker book, and wearing what some stickers give. */

/** @import { Screen } from "../shell.js" */
import { speak } from "../../device/read-aloud.js";
import { giftBack, loadPathArt, sticker } from "../art.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { avatar, dialog, toggle } from "../parts/controls.js";
import { topBar } from "../parts/top-bar.js";
import { bookView, howToEarn } from "../path/book.js";
import { players } from "../players.js";
import { go, keepAsking, openDialog, showError } from "../shell.js";

/** @type {Record<string, string | undefined>} each, with its gift; the host decides who earns them */
const STICKERS = {
  lesson: "hat-party",
  first_round: undefined,
  first_win: undefined,
  pair: "back-ice",
  hush: undefined,
  wake: undefined,
  silence: "hat-nightcap",
  race: "hat-cap",
  eights: undefined,
  wild_out: undefined,
  rainbow: "back-rainbow",
  no_draw: undefined,
  comeback: undefined,
  kind: undefined,
  together: undefined,
  hundred: "back-stars",
  owl: "hat-crown",
  three_stars: undefined,
  chapter: "back-leaves",
  path: "hat-wizard",
};

/** @param {string} name */
const isEarned = (name) => players.current.stickers.includes(name);

/** @param {{name: string}} place */
const labelOf = ({ name }) => t(isEarned(name) ? `sticker.${name}` : `sticker.${name}_how`);

/** @returns {Screen} */
export function stickersScreen() {
  const view = () => {
    const stickers = Object.entries(STICKERS).map(([name, gift]) => ({
      name,
      gift,
      isEarned: isEarned(name),
    }));
    const bar = topBar(t("stickers"), () => go("path"), avatar(players.current.choices));
    return h("main.sheet.stickers", {}, bar, bookView({ stickers, onPick: show, labelOf }));
  };
  const start = () =>
    keepAsking(
      () => Promise.all([players.load(), loadPathArt()]),
      () => {},
    );
  return { view, start };
}

/** @param {{name: string}} place */
function show({ name }) {
  const view = () =>
    dialog("one-sticker", t(`sticker.${name}`), [
      isEarned(name) ? sticker(name) : howToEarn(name),
      h("p", {}, t(`sticker.${name}_how`)),
      isEarned(name) && giftToggle(STICKERS[name]),
    ]);
  openDialog(view, () => speak(labelOf({ name })));
}

/** @param {string | undefined} gift */
function giftToggle(gift) {
  if (!gift) return null;
  const { choices } = players.current;
  const kind = gift.startsWith("hat") ? "hat" : "back";
  const shown = kind === "hat" ? avatar({ ...choices, hat: gift }) : giftBack(gift);
  const set = (/** @type {boolean} */ on) =>
    players.edit({ [kind]: on ? gift : null }).catch(showError);
  return toggle(shown, t(`stickers.${kind}`), choices[kind] === gift, set);
}
