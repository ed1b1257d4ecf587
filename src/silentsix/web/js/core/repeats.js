/** What has been said aloud in this round, so that no sentence wears thin. */

/** @import { Update } from "./protocol.js" */

const ONE_IN = 5;

export class Repeats {
  /** Whether a person has said a phrase, after which the animals always answer in words. */
  isChatting = false;
  #round = "";
  #said = /** @type {string[]} */ ([]);

  /** @param {Update} update */
  onUpdate({ table: { game, seats }, events }) {
    const round = `${game?.number} ${game?.round}`;
    if (round !== this.#round) [this.#round, this.#said, this.isChatting] = [round, [], false];
    this.isChatting ||= events.some((event) => event.type === "said" && !seats[event.seat].bot);
  }

  /** @param {string} sentence */
  isNew = (sentence) => !this.#said.includes(sentence);

  /** Whether once more would take it over its share. @param {string} sentence */
  isWorn(sentence) {
    const times = this.#said.filter((each) => each === sentence).length;
    return times > 0 && (times + 1) * ONE_IN > this.#said.length + 1;
  }

  /** Notes it as said, unless it is worn. @param {string} sentence */
  admit = (sentence) => {
    if (this.isWorn(sentence)) return false;
    this.note(sentence);
    return true;
  };

  /** @param {string} sentence */
  note(sentence) {
    this.#said.push(sentence);
  }
}
