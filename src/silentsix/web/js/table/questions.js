/** Things that want an answer without stopping the game: reports, and newcomers at the door. */

/** @import { Session } from "./session.js" */
import { h } from "../dom.js";
import { nameOf, t } from "../i18n.js";
import { avatar, button } from "../parts/controls.js";
import { openDialog } from "../shell.js";
import { peopleDialog } from "./people.js";
import { reportQuestion } from "./talk.js";

/** @param {Session} session */
export function openQuestions(session) {
  const knocks = session.you.visitors.flatMap(({ device, status, animal, name }) => {
    if (status !== "waiting" || !animal) return [];
    const look = { kind: "round" };
    const answers = [
      button("people", t("door.seat"), () => openDialog(() => peopleDialog(session)), look),
      button("eye", t("door.admit"), () => session.send({ type: "admit", device }), look),
      button("close", t("door.refuse"), () => session.send({ type: "turn_away", device }), look),
    ];
    const text = t("door.knocks", { name: nameOf({ animal, name }) });
    return [{ key: device, pictures: [avatar({ animal })], text, answers }];
  });
  return [...session.table.reports.map((report) => reportQuestion(session, report)), ...knocks];
}

/** @param {Session} session */
export function questions(session) {
  const strips = openQuestions(session)
    .filter(({ answers }) => answers.length > 0)
    .map(({ key, pictures, text, answers }) =>
      h("div.question", { key }, pictures, h("p", {}, text), h("div.row", {}, answers)),
    );
  return h("div.questions", {}, strips);
}
