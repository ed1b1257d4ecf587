/** Who is at the table, and what the host, or a seat's owner, can change about that. */

/** @import { Command, Visitor } from "../../core/protocol.js" */
/** @import { Session } from "../../core/session.js" */
/** @import { View } from "../dom.js" */
import { icon } from "../art.js";
import { h } from "../dom.js";
import { nameOf, seconds, t } from "../i18n.js";
import { avatar, button, choice, confirmation, dialog } from "../parts/controls.js";
import { closeDialog, openDialog } from "../shell.js";
import { seatAvatar } from "./seat.js";

const HEAD_STARTS_MS = [0, 500, 1000, 2000, 3000];
const STAND_IN = "random";

/** @type {(session: Session, then?: () => void) => (picture: string, label: string, command: Command) => View} */
const commandButton = (session, then) => (picture, label, command) => {
  const send = () => {
    session.send(command);
    then?.();
  };
  return button(picture, label, send, { key: label });
};

/** @param {Session} session */
export function peopleDialog(session) {
  if (session.state?.type !== "update") return null;
  return dialog("people", t("people"), [seatList(session), visitorList(session)]);
}

/** @param {Session} session */
export function seatList(session) {
  const { table, you } = session;
  const rows = table.seats.map((seat, number) => {
    const name = nameOf(seat);
    const facts = [
      you.seats.includes(number) && t("people.here"),
      seat.host && t("people.host"),
      seat.bot && t(seat.person ? "people.stand_in" : `bot.${seat.bot.split(":")[0]}`),
      !seat.present && t("seat.away"),
      seat.head_start_ms > 0 && `${t("people.head_start")}: ${seconds(seat.head_start_ms, 1)}`,
    ];
    const edit = () => openDialog(() => seatDialog(session, seat.animal));
    const remove = () => session.send({ type: "stand", seat: number });
    const actions = (you.host || you.seats.includes(number)) && [
      (you.host || table.game) &&
        button("settings", t("people.edit", { name }), edit, { kind: "round" }),
      !table.game && button("close", t("people.remove", { name }), remove, { kind: "round" }),
    ];
    const words = [h("bdi", {}, name), h("span.small", {}, facts.filter(Boolean).join(" · "))];
    return h(
      "li",
      { key: seat.animal },
      seatAvatar(seat, number),
      h("span.words", {}, words),
      h("span.actions", {}, actions),
    );
  });
  return rows.length ? h("ul.players", {}, rows) : null;
}

/**
 * The other devices that hold no seat.
 * @param {Session} session
 */
export function visitorList(session) {
  const rows = session.you.visitors
    .filter((visitor) => visitor.seats.length === 0)
    .map((visitor) => {
      const { device, status, animal } = visitor;
      const name = visitorName(session, visitor);
      const action = commandButton(session);
      const seats = session.table.seats.map((player, seat) => {
        const label = t("people.give", { name: nameOf(player) });
        const isOffered = animal && !session.you.seats.includes(seat);
        return isOffered && action("swap", label, { type: "give_seat", seat, device });
      });
      return h(
        "li.visitor",
        { key: device },
        visitorPicture(visitor),
        h("span.words", {}, h("bdi", {}, name), h("span.small", {}, t(`people.${status}`))),
        h(
          "div.row",
          {},
          seats,
          status !== "in" && action("eye", t("door.admit"), { type: "admit", device }),
          status !== "turned_away" &&
            action("close", t("door.refuse"), { type: "turn_away", device }),
        ),
      );
    });
  return rows.length ? h("ul.players.visitors", {}, rows) : null;
}

/**
 * @param {Session} session
 * @param {Visitor} visitor
 */
export function visitorName({ table }, { animal, name, seats }) {
  if (seats.length) return nameOf(table.seats[seats[0]]);
  return animal ? nameOf({ animal, name }) : t("people.watcher");
}

/** @param {Visitor} visitor */
export function visitorPicture({ animal }) {
  return animal ? avatar({ animal }) : h("span.avatar", {}, icon("tv"));
}

/**
 * @param {Session} session
 * @param {string} animal seats are renumbered as people leave the lobby, but keep their animal
 */
function seatDialog(session, animal) {
  if (session.state?.type !== "update") return null;
  const { table, you } = session;
  const number = table.seats.findIndex((each) => each.animal === animal);
  if (number < 0) return null;
  const seat = table.seats[number];
  const owner = you.visitors.find((visitor) => visitor.seats.includes(number));
  const action = commandButton(session, closeDialog);
  /** @type {(label: string, device: string, picture?: string) => View} */
  const give = (label, device, picture = "swap") =>
    action(picture, label, { type: "give_seat", seat: number, device });
  const headStarts = HEAD_STARTS_MS.map((value) => ({
    value,
    label: value ? seconds(value, value % 1000 ? 1 : 0) : t("off"),
  }));
  /** @param {number} ms */
  const setHeadStart = (ms) => session.send({ type: "head_start", seat: number, ms });
  /** @type {Command} */
  const handOver = { type: "hand_over", seat: number, bot: seat.bot ? null : STAND_IN };
  // Not a device that has never said who it is: that could be the TV.
  const takers = you.visitors.filter(
    (each) => each !== owner && each.status !== "turned_away" && (each.animal || each.seats.length),
  );
  const isFree = !seat.present || !seat.person;
  const remove = () => openDialog(() => removalDialog(session, animal));

  return dialog("seat-options", nameOf(seat), [
    you.host && choice(t("people.head_start"), headStarts, seat.head_start_ms, setHeadStart),
    seat.person &&
      (table.game || seat.bot) &&
      action("robot", t(seat.bot ? "people.give_back" : "people.to_bot"), handOver),
    takers.map((each) =>
      give(t("people.give_to", { name: visitorName(session, each) }), each.device),
    ),
    owner && action("crown", t("people.make_host"), { type: "make_host", device: owner.device }),
    you.host && isFree && give(t("people.play_here"), you.device, "plus"),
    you.host &&
      seat.person &&
      !you.seats.includes(number) &&
      button("door", t("people.send_away"), remove),
  ]);
}

/**
 * @param {Session} session
 * @param {string} animal
 */
function removalDialog(session, animal) {
  if (session.state?.type !== "update") return null;
  const seat = session.table.seats.findIndex((each) => each.animal === animal && each.person);
  if (seat < 0) return null;
  const player = session.table.seats[seat];
  const owner = session.you.visitors.find((visitor) => visitor.seats.includes(seat));
  const remove = () => {
    // Whoever shares the device stays.
    const isAlone = owner?.seats.length === 1;
    session.send(isAlone ? { type: "turn_away", device: owner.device } : { type: "stand", seat });
  };
  const title = t("people.remove_ask", { name: nameOf(player) });
  return confirmation(
    "removal",
    title,
    [avatar(player)],
    ["close", t("no")],
    ["door", t("people.send_away"), remove],
  );
}

/**
 * So that the table does not wait for people who cannot come back.
 * @param {Session} session
 */
export function vacateGuestSeats(session) {
  const { table, you } = session;
  // From the last, since the seats close up.
  for (const [seat, { person, bot }] of [...table.seats.entries()].reverse()) {
    if (!person || you.seats.includes(seat)) continue;
    if (!table.game) session.send({ type: "stand", seat });
    else if (!bot) session.send({ type: "hand_over", seat, bot: STAND_IN });
  }
}
