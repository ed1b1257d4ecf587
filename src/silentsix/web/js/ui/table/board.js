/** The table during a game. */

import { prompt } from "../../core/prompt.js";
/** @import { Session } from "../../core/session.js" */
import { character, picture } from "../art.js";
import { h } from "../dom.js";
import { t, words } from "../i18n.js";
import { guideButton } from "../parts/guide.js";
import { listeningSign } from "../parts/listening-sign.js";
import { soundButton } from "../parts/top-bar.js";
import { handArea } from "./hand.js";
import { hintButton, whyPictures } from "./hint.js";
import { askToPlayButton } from "./knock.js";
import { seatsAround } from "./layout.js";
import { leaveButton, menuButton } from "./menu.js";
import { piles } from "./piles.js";
import { ideaButton, openHand } from "./puzzle.js";
import { question } from "./questions.js";
import { seatView } from "./seat.js";
import { talkButtons } from "./talk.js";
import { muteButton } from "./voice-chat.js";

/** @param {Session} session */
export function board(session) {
  const { table, game, near, you, isPuzzle } = session;
  const isWatching = you.seats.length === 0;
  const around = seatsAround(table.seats.length, near);
  const others = around.map(({ seat, side }) => seatView(session, seat, side));
  return h(
    "main.board",
    {
      class: {
        silent: game.silent,
        watching: isWatching,
        lesson: table.lesson,
        puzzle: isPuzzle,
        slipped: table.scenario?.slip,
        "cut-off": session.isOffline,
      },
      "data-step": table.step,
    },
    h("div.night"),
    bar(session),
    h(
      "div.arena",
      {},
      h("div.cloth"),
      h("div.others", {}, others, openHand(session)),
      piles(session),
      hintButton(session),
      game.silent &&
        h("div.hush", { role: "img", "aria-label": t("silence") }, character("silent")),
    ),
    h(
      "div.near",
      {},
      seatView(session, near, "bottom"),
      promptLine(session),
      h("div.tools", {}, !isPuzzle && talkButtons(session), askToPlayButton(session)),
    ),
    h("div.held", {}, question(session), !isWatching && handArea(session)),
  );
}

/** @param {Session} session */
function bar(session) {
  const { game, table } = session;
  const round = table.settings.target !== null && t("round", { number: game.round });
  return h(
    "div.bar",
    {},
    leaveButton(session),
    h("h1.unseen", {}, "Silent Six"),
    h(
      "p.mood",
      {},
      listeningSign() ||
        h("span.sky", { key: String(game.silent) }, picture(game.silent ? "moon" : "sun")),
      h("span", {}, game.silent ? t("silence") : round),
    ),
    muteButton(),
    session.isPuzzle ? ideaButton(session) : guideButton(table.settings),
    soundButton(),
    menuButton(session),
  );
}

/** @param {Session} session */
function promptLine(session) {
  const { text, isCall, why } = prompt(words, session);
  const isTimed = session.you.hands.some((hand) => hand.clock_ms);
  const clock = isTimed && h("span.clock", { key: session.table.step });
  const line = why ? [whyPictures(session), h("span", {}, why)] : text;
  return h("p.prompt", { class: { call: isCall, empty: !text, reason: why } }, line, clock);
}
