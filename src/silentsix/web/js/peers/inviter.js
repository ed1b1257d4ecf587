/** This device's invitations. Only that of the table last opened is listened for. */

/** @import { Inviter, Transport } from "../transport.js" */
/** @import { Guests } from "./guests.js" */
/** @import { Mixer } from "./mixer.js" */
import { ask } from "../app/host.js";
import { t } from "../i18n.js";
import { prefs } from "../prefs.js";
import { notify, render, showError } from "../shell.js";
import { hasWebRtc, idOf, keep, linkTo, newInvitation, newKey } from "./link.js";

/** @type {{guests: Guests, mixer: Mixer, qr: (text: string) => string} | null} */
let serving = null;
let openCode = "";
/** @type {number[]} */
let ownSeats = [];

/** @type {Inviter} */
const inviter = {
  invitation(code) {
    if (serving?.guests.invitation.code !== code) return null;
    const url = linkTo(serving.guests.invitation.key);
    return { url, qr: serving.qr(url), trouble: serving.guests.peers.trouble };
  },

  async invite(code) {
    if (!hasWebRtc()) return notify(t("absence.no_webrtc"));
    const known = sentFor(code);
    const fresh = known ? { ...known, key: newKey(idOf(known.key)) } : await newInvitation(code);
    keep("sent", fresh.key, { ...fresh, time: Date.now() });
    if (known) stop(fresh.key);
    await atTable(code);
  },

  withdraw(code) {
    const known = sentFor(code);
    if (known) keep("sent", known.key);
    if (serving?.guests.invitation.code === code) stop(null);
    render();
  },
};

/**
 * @param {Transport} local
 * @returns {Transport}
 */
export function withGuests(local) {
  return {
    ...local,
    inviter,
    call: () => serving?.mixer ?? null,
    removeTable: (code) => local.removeTable(code).then(() => inviter.withdraw(code)),
    connect(code, token, listener) {
      atTable(code);
      return local.connect(code, token, {
        ...listener,
        onState(state, isFirst) {
          ownSeats = state.type === "update" ? state.you.seats : [];
          listener.onState(state, isFirst);
        },
      });
    },
  };
}

/** @param {string} key perhaps of a link that this device sent, which leads it back to its table */
export function ownTable(key) {
  return prefs.sent.find((each) => idOf(each.key) === idOf(key))?.code;
}

/** @param {string} code the table that this device has just opened */
async function atTable(code) {
  openCode = code;
  if (serving && serving.guests.invitation.code !== code) stop();
  if (!sentFor(code)) return;
  try {
    // The role passes on when a host steps out, but nobody may lock them out of their own device.
    await ask(null, ["take_over", code]);
    await start(code);
  } catch (error) {
    showError({ code: Object(error).code ?? "offline" });
  }
}

/** @param {string} code */
async function start(code) {
  const [{ Guests }, { Mixer }, { qrCode }] = await Promise.all([
    import("./guests.js"),
    import("./mixer.js"),
    import("../vendor/peers.js"),
  ]);
  const invitation = sentFor(code);
  if (serving || !invitation || openCode !== code) return;
  const guests = new Guests(invitation);
  /** @type {Record<string, string>} */
  const drawn = {};
  const qr = (/** @type {string} */ text) =>
    (drawn[text] ??= `data:image/svg+xml,${encodeURIComponent(qrCode(text, { border: 2 }))}`);
  serving = { guests, mixer: new Mixer(guests, () => ownSeats), qr };
  render();
}

/** @param {string | null} [key] */
function stop(key) {
  serving?.guests.close(key);
  serving?.mixer.switchOff();
  serving = null;
}

/** @param {string} code */
function sentFor(code) {
  return prefs.sent.find((each) => each.code === code);
}
