/** Which record is open in the replay viewer, and the place in it. */

import { refusalText } from "../i18n.js";
import { ANIMALS } from "../parts/person.js";
import { MASCOTS } from "../parts/settings.js";
import { announce, render, showError } from "../shell.js";
import { narrate } from "../table/narration.js";
/** @import { Chance, Frame, Player, Replay } from "../protocol.js" */
import { RefusedError, transport } from "../transport.js";

/** Dragging the slider should not ask the server about every move on the way. */
const SETTLE_MS = 200;

export class Viewer {
  /** @type {Blob} */
  file = new Blob();
  /** @type {Replay | null} */
  replay = null;
  /** @type {Player[]} */
  players = [];
  round = 1;
  index = 0;
  showsChances = false;
  /** @type {Chance[] | null} */
  chances = null;
  #asking = 0;
  /** @type {{title: string, detail: string} | null} */
  problem = null;

  /**
   * @param {string} code
   * @param {number} number
   */
  async openStored(code, number) {
    try {
      const [file, { finished }] = await Promise.all([
        transport.record(code, number),
        transport.home(),
      ]);
      const listed = finished.find((game) => game.code === code && game.number === number);
      await this.open(file, listed?.summary.players);
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * @param {Blob} file
   * @param {Player[]} [players] a record holds names, but not animals
   */
  async open(file, players = []) {
    Object.assign(this, { file, players, replay: null });
    await this.goToRound(1);
  }

  /**
   * @param {number} round
   * @param {boolean} [atItsEnd]
   */
  async goToRound(round, atItsEnd = false) {
    try {
      const replay = await transport.replay(this.file, round);
      if (this.players.length === 0) this.players = replay.players.map(guessPlayer);
      Object.assign(this, { replay, round, problem: null });
      this.goTo(atItsEnd ? replay.frames.length - 1 : 0);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {number} index */
  goTo(index) {
    if (!this.replay) return;
    this.index = index;
    announce(this.caption(this.replay.frames[index]));
    this.showChances(this.showsChances);
  }

  /** @param {boolean} on */
  showChances(on) {
    Object.assign(this, { showsChances: on, chances: null });
    clearTimeout(this.#asking);
    const { file, round, index } = this;
    const ask = async () => {
      const chances = await transport.chances(file, round, index);
      if (file === this.file && round === this.round && index === this.index)
        this.chances = chances;
      render();
    };
    /** @param {RefusedError} error */
    const giveUp = (error) => {
      this.showsChances = false;
      showError(error);
    };
    if (on) this.#asking = setTimeout(() => ask().catch(giveUp), SETTLE_MS);
    render();
  }

  /** @param {-1 | 1} direction */
  step(direction) {
    if (!this.replay) return;
    const round = this.round + direction;
    if (this.replay.frames[this.index + direction]) this.goTo(this.index + direction);
    else if (round >= 1 && round <= this.replay.rounds) this.goToRound(round, direction < 0);
  }

  /** @param {Frame} frame */
  caption({ events }) {
    return events.map((event) => narrate(event, this.players)).join(" ");
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!(error instanceof RefusedError)) throw error;
    const name = this.file instanceof File ? `${this.file.name}: ` : "";
    const detail = error.code === "bad_record" ? name + error.message : "";
    this.problem = { title: refusalText(error.code), detail };
    render();
  }
}

/**
 * @param {string} name
 * @param {number} seat
 * @returns {Player}
 */
function guessPlayer(name, seat) {
  const animal = name.toLowerCase();
  const isAnimal = [...ANIMALS, ...Object.values(MASCOTS)].includes(animal);
  return isAnimal ? { animal, name: "" } : { animal: ANIMALS[seat], name };
}
