/** Setting up a game against bots. Tapping how many of them starts it. */

import { ANIMALS } from "../../core/prefs.js";
import { speak } from "../../device/read-aloud.js";
import { prefs } from "../../device/storage.js";
/** @import { Settings } from "../../core/protocol.js" */
/** @import { Screen } from "../shell.js" */
import { transport } from "../../net/transport.js";
import { animal, icon, MASCOTS, mascot } from "../art.js";
import { h } from "../dom.js";
import { botName, t } from "../i18n.js";
import { avatar, choice, more } from "../parts/controls.js";
import { houseRuleList } from "../parts/house-rules.js";
import { openTable } from "../parts/new-table.js";
import { nameField } from "../parts/person.js";
import { hintsToggle, lengthChoice, paceAndRules, youngestPreset } from "../parts/settings.js";
import { topBar } from "../parts/top-bar.js";
import { keepAsking } from "../shell.js";

/** @returns {Screen} */
export function soloScreen() {
  let bots = Object.keys(MASCOTS);
  let trouble = /** @type {string | null} */ (null);
  const start = () => {
    keepAsking(transport.home, (home) => {
      bots = home.bots;
      trouble = home.expert_trouble;
      if (!bots.includes(prefs.bot)) prefs.remember({ bot: bots[0] });
    });
    speak(t("solo.title"));
  };

  const view = () =>
    h(
      "main.sheet.solo",
      {},
      topBar(t("solo.title")),
      youngestPreset(prefs.settings, change),
      h("div.starts", {}, [1, 2, 3].map(startButton)),
      houseRuleList(prefs.settings),
      h(
        "div.panel.stack",
        {},
        botChoice(bots),
        trouble && h("p.small", {}, `${t("refused.no_expert")} (${trouble})`),
        animalChoice(),
      ),
      h("div.panel", {}, more(t("solo.more"), otherChoices())),
    );
  return { view, start };
}

/** @param {Partial<Settings>} changes */
function change(changes) {
  prefs.amend("settings", changes);
}

/** @param {number} count */
function startButton(count) {
  const bots = Array(count).fill(prefs.bot);
  // As the table seats them: no two players are the same animal.
  const free = ANIMALS.filter((each) => each !== prefs.me.animal).reverse();
  const crowd = [MASCOTS[prefs.bot], ...free];
  const onclick = () => openTable({ people: [prefs.me], bots, start: true });
  return h(
    "button.button.go.start",
    { type: "button", onclick, "data-focus": count === 1 },
    h("span.crowd", {}, crowd.slice(0, count).map(animal)),
    h("span", {}, t("solo.bots", { count })),
    icon("play"),
  );
}

/** @param {string[]} bots */
function botChoice(bots) {
  const options = bots.map((value) => ({
    value,
    label: botName(value),
    picture: mascot(value),
  }));
  return choice(t("solo.level"), options, prefs.bot, (bot) => prefs.remember({ bot }));
}

function animalChoice() {
  const options = ANIMALS.map((value) => ({
    value,
    label: t(`animal.${value}`),
    picture: avatar({ animal: value }),
  }));
  /** @param {string} animal */
  const pick = (animal) => prefs.amend("me", { animal });
  return choice(t("person.animal"), options, prefs.me.animal, pick, { wordless: true });
}

function otherChoices() {
  const { settings } = prefs;
  return [
    lengthChoice(settings, change),
    paceAndRules(settings, change),
    hintsToggle(settings, change),
    nameField(prefs.me.name, (name) => prefs.amend("me", { name })),
  ];
}
