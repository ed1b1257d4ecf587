/** Each event as a sentence, by its player's name. */

/** @import { Game, GameEvent, Player } from "../protocol.js" */
import { cardName, hasCardsToDraw, looksWild } from "../cards.js";
import { nameOf, namesOf, t } from "../i18n.js";
import { timeText } from "./race.js";

/**
 * @param {GameEvent} event
 * @param {Player[]} players
 * @param {Game} game just after the event
 */
export function narrate(event, players, game) {
  const name = "seat" in event ? nameOf(players[event.seat]) : "";
  switch (event.type) {
    case "dealt":
      return t("event.dealt", {
        card: cardName(event.starter),
        name: nameOf(players[event.first]),
      });
    case "played":
      return looksWild(event.card)
        ? t("event.played_wild", { name, color: t(`color.${event.color}`) })
        : t("event.played", { name, card: cardName(event.card) });
    case "drew":
      return t(`event.drew_${event.cause}`, {
        name,
        card: event.card ? cardName(event.card) : t("card.unseen"),
      });
    case "passed":
      return t(hasCardsToDraw(game) ? "event.passed_drawn" : "event.passed", { name });
    case "said":
      return t("event.said", { name, phrase: t(`phrase.${event.phrase}`) });
    case "race_decided":
      return event.times
        .map((time) => `${nameOf(players[time.seat])}: ${timeText(time)}.`)
        .join(" ");
    case "round_ended":
    case "game_ended": {
      const names = namesOf(event.winners.map((seat) => players[seat]));
      const why = "stalemate" in event && event.stalemate ? `${t("event.stalemate")} ` : "";
      return why + t(`event.${event.type}`, { names, count: event.winners.length });
    }
    default:
      return t(`event.${event.type}`, { name });
  }
}
