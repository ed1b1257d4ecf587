/** A wrong tap: a wiggle, and the reason in pictures as well as words. */

/** @import { Content } from "../dom.js" */
/** @import { Command, Refused } from "../protocol.js" */
/** @import { Session } from "./session.js" */
import { cardBack, cardFace, character, icon, shape } from "../art.js";
import { cardName, looksWild, numberOf, partsOf } from "../cards.js";
import { h } from "../dom.js";
import { refusalText, t } from "../i18n.js";
import { avatar, judged } from "../parts/controls.js";
import { notify, showError } from "../shell.js";
import { playSound } from "../sound.js";
import { speak } from "../speech.js";
import { wiggle } from "./motion.js";

/**
 * @param {Session} session
 * @param {Refused} refusal
 * @param {Command | undefined} command
 */
export function explainRefusal(session, refusal, command) {
  // A tap that the table overtook is nobody's mistake.
  if (refusal.code === "stale") return;
  if (!session.isPlaying || ["no_expert", "bot_failed"].includes(refusal.code)) {
    return showError(refusal);
  }
  const card = command?.type === "move" ? partsOf(command.move).card : undefined;
  if (command?.type === "move") wiggle(card ? `[data-card="${card}"] .card-body` : ".draw-pile");
  const [text, pictures] = explanation(session, refusal.code, card);
  notify(text, pictures);
  playSound("wrong", session.game.silent);
  speak(text, { whisper: session.game.silent });
}

/**
 * @param {Session} session
 * @param {string} code
 * @param {string | undefined} card
 * @returns {[string, Content]}
 */
function explanation({ game, table, hand }, code, card) {
  const top = game.discards[game.discards.length - 1];
  const wanted = Object.keys(hand?.fits ?? {})[0];

  if (code === "does_not_fit" && card) {
    const values = { card: cardName(card), color: t(`color.${game.color}`), number: numberOf(top) };
    const number =
      !looksWild(top) &&
      judged("yes", h("b.numeral", { "data-number": numberOf(top) }, numberOf(top)));
    return [
      t(number ? "refused.does_not_fit" : "refused.does_not_fit_wild", values),
      [judged("no", cardFace(card)), judged("yes", shape(game.color)), number],
    ];
  }
  if (code === "must_play" || code === "follow_lesson") {
    const tried = judged("no", card ? cardFace(card) : cardBack());
    return [refusalText(code), [tried, judged("yes", wanted ? cardFace(wanted) : cardBack())]];
  }
  if (code === "not_your_turn" && game.turn !== null) {
    return [refusalText(code), [icon("clock"), avatar(table.seats[game.turn])]];
  }
  return [refusalText(code), code === "hush" ? character("silent") : icon("no")];
}
