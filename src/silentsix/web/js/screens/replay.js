/** Stepping through a finished game, or a record file, with every hand face up. */

/** @import { Frame, Player, Replay } from "../protocol.js" */
/** @import { Screen } from "../shell.js" */
import * as api from "../api.js";
import { cardFace, icon, picture } from "../art.js";
import { arranged, cardName } from "../cards.js";
import { h } from "../dom.js";
import { nameOf, refusalText, t } from "../i18n.js";
import { topBar } from "../parts/chrome.js";
import { avatar, button } from "../parts/controls.js";
import { ANIMALS } from "../parts/person.js";
import { announce, render } from "../shell.js";
import { narrate } from "../table/narration.js";
import { discardPile } from "../table/piles.js";

/**
 * @param {string} code empty to begin by asking for a file
 * @param {number} number
 * @returns {Screen}
 */
export function replayScreen(code, number) {
  const viewer = new Viewer();
  if (code) viewer.openStored(code, number);
  /** @param {KeyboardEvent} event */
  const onKey = ({ key, target }) => {
    if (target instanceof HTMLInputElement && target.type === "range") return;
    if (key === "ArrowLeft") viewer.step(-1);
    if (key === "ArrowRight") viewer.step(1);
  };
  return { view: () => page(viewer), onKey };
}

export class Viewer {
  /** @type {Blob} */
  file = new Blob();
  /** @type {Replay | null} */
  replay = null;
  /** @type {Player[]} */
  players = [];
  round = 1;
  index = 0;
  /** @type {{title: string, detail: string} | null} */
  problem = null;

  /**
   * @param {string} code
   * @param {number} number
   */
  async openStored(code, number) {
    try {
      const [file, { finished }] = await Promise.all([api.record(code, number), api.home()]);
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
      const replay = await api.replay(this.file, round);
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
    if (!(error instanceof api.ApiError)) throw error;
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
  const isAnimal = [...ANIMALS, "turtle", "monkey", "raccoon", "owl"].includes(animal);
  return isAnimal ? { animal, name: "" } : { animal: ANIMALS[seat], name };
}

/** @param {Viewer} viewer */
function page(viewer) {
  const { replay, problem } = viewer;
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => target.files?.[0] && viewer.open(target.files[0]);
  const picker = h("input", { type: "file", accept: ".json,.txt,application/json", onchange });
  const trouble = problem && [h("b", {}, problem.title), h("p", { lang: "en" }, problem.detail)];
  return h(
    "main.sheet.replay",
    {},
    topBar(t("replay")),
    h("div", { role: "alert" }, trouble && h("div.panel.problem", {}, trouble)),
    replay && frameView(viewer, replay, replay.frames[viewer.index]),
    h("label.button.file", {}, icon("open"), h("span", {}, t("replay.open")), picker),
  );
}

/**
 * @param {Viewer} viewer
 * @param {Replay} replay
 * @param {Frame} frame
 */
function frameView(viewer, replay, frame) {
  const { game } = frame;
  const drawn = frame.events.map((event) => event.type === "drew" && event.card);
  const hands = frame.hands.map((cards, seat) => {
    const player = viewer.players[seat];
    const faces = arranged(cards).map((card) => {
      const props = { key: card, role: "img", "aria-label": cardName(card) };
      return h("span", { ...props, class: { fresh: drawn.includes(card) } }, cardFace(card));
    });
    return h(
      "li",
      { class: { winner: game.turn === seat } },
      h("span.who", {}, avatar(player), h("bdi", {}, nameOf(player))),
      h("span.little-cards", {}, faces.length ? faces : picture("trophy")),
      replay.target !== null && h("b.total", {}, game.scores[seat]),
    );
  });
  const mood = { role: "img", "aria-label": t(game.silent ? "silence" : "silence.none") };
  return [
    h(
      "div.panel.scene",
      {},
      h("div.piles", {}, discardPile(game)),
      h("p.caption", {}, viewer.caption(frame)),
      h("span.sky", mood, picture(game.silent ? "moon" : "sun")),
    ),
    controls(viewer, replay),
    h("ul.panel.scores", {}, hands),
  ];
}

/**
 * @param {Viewer} viewer
 * @param {Replay} replay
 */
function controls(viewer, { frames, rounds }) {
  const { index, round } = viewer;
  const last = frames.length - 1;
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: index,
    oninput: (/** @type {{target: HTMLInputElement}} */ e) => viewer.goTo(e.target.valueAsNumber),
  });
  const toStart = () => (index === 0 && round > 1 ? viewer.goToRound(round - 1) : viewer.goTo(0));
  const toEnd = () => (index === last && round < rounds ? viewer.step(1) : viewer.goTo(last));
  const look = { kind: "round" };
  return h(
    "div.stepper",
    {},
    h("label.field", {}, h("span", {}, t("replay.place", { round, rounds, index, last })), slider),
    h(
      "div.row",
      {},
      button("first", t("replay.first"), toStart, look),
      button("back", t("replay.back"), () => viewer.step(-1), look),
      button("next", t("replay.next"), () => viewer.step(1), {
        kind: "go round",
        "data-focus": true,
      }),
      button("last", t("replay.last"), toEnd, look),
    ),
  );
}
