/** For a grown-up: each child's progress and choices, and renaming or removing them. */

/** @import { Profile } from "../../core/protocol.js" */
import { ideasMet } from "../../core/path.js";
import { icon } from "../art.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { players } from "../players.js";
import { closeDialog, openDialog, showError } from "../shell.js";
import { avatar, button, dialog, listRow, more, textForm, toggle } from "./controls.js";
import { askGrownUp } from "./grown-up.js";
import { labelOf } from "./person.js";
import { helpChoices } from "./settings.js";

export function playerList() {
  const { damaged: count } = players;
  return h(
    "section.panel",
    {},
    h("h2", {}, t("players")),
    count > 0 && h("p", { role: "alert" }, t("players.damaged", { count })),
    h("ul.players", {}, players.all.map(row)),
  );
}

/** @param {Profile} profile */
function row(profile) {
  const { id, choices } = profile;
  const name = labelOf(profile);
  const look = { kind: "round" };
  const forget = () => players.remove(id).catch(showError);
  const remove = () =>
    askGrownUp(t("players.remove", { name }), t("players.remove_what"), forget, false);
  const actions = [
    button("pencil", t("players.rename", { name }), () => rename(profile), look),
    players.hasAny && button("bin", t("players.remove", { name }), remove, look),
  ];
  const ideas = ideasMet(players.path, profile).map(({ idea, ...counts }) =>
    h("p.small", {}, h("b", {}, t(`idea.${idea}`)), " ", t("players.idea", counts)),
  );
  const setOpen = (/** @type {boolean} */ all_open) =>
    players.edit({ all_open }, id).catch(showError);
  const options = [
    ...helpChoices(profile),
    toggle(icon("path"), t("players.all_open"), choices.all_open, setOpen),
  ];
  const about = h("div.about", {}, ideas.length ? ideas : h("p.small", {}, t("players.no_ideas")));
  const below = [about, more(t("solo.more"), options)];
  return listRow(id, avatar(choices), h("bdi", {}, name), actions, below);
}

/** @param {Profile} profile */
function rename(profile) {
  const title = t("players.rename", { name: labelOf(profile) });
  /** @param {HTMLInputElement} field */
  const take = ({ value }) =>
    players.edit({ name: value }, profile.id).then(closeDialog, showError);
  const props = { maxlength: 24, value: profile.choices.name };
  openDialog(() =>
    dialog("rename", title, textForm(h("span", {}, t("players.name")), props, take)),
  );
}
