/** A connection to one table over any channel: says hello, and resends what was not answered. */

/** @import { ClientMessage, Command, Outside, Refused, Update } from "../core/protocol.js" */
import { randomHex } from "./bytes.js";

// The table remembers twice this many ids, so none of these can be done twice.
const MOST_UNANSWERED = 16;
const FATAL = ["no_such_table", "damaged_table", "malformed", "too_many_guesses"];

/**
 * @typedef {object} Receiver
 * @property {(state: Update | Outside, isFirst: boolean) => void} onState
 * @property {(refusal: Refused, command: Command | undefined) => void} onRefusal
 * @property {(code: string) => void} onFatal trying again would not help
 * @property {() => void} onDrop
 */

/**
 * Carries messages in order, and opens itself again after a drop. Until then it may lose them.
 * @typedef {{write: (message: ClientMessage) => void, close: () => void}} Channel
 *
 * @typedef {object} ChannelEvents none of them before the channel's constructor has returned
 * @property {() => void} onOpen
 * @property {(message: Update | Outside | Refused) => void} onMessage
 * @property {() => void} onDrop
 */

export class Connection {
  /** @type {Map<string, Command>} */
  #unanswered = new Map();
  #isGreeted = false;
  #channel;
  #receiver;

  /**
   * @param {string} table
   * @param {string} token
   * @param {Receiver} receiver
   * @param {(events: ChannelEvents) => Channel} openChannel
   */
  constructor(table, token, receiver, openChannel) {
    this.#receiver = receiver;
    this.#channel = openChannel({
      onOpen: () => {
        this.#isGreeted = false;
        this.#channel.write({ type: "hello", table, token });
      },
      onMessage: (message) => this.#receive(message),
      onDrop: receiver.onDrop,
    });
  }

  get unanswered() {
    return [...this.#unanswered.values()];
  }

  /** @param {Command} command */
  send(command) {
    // On a slow line, asking again for what has not happened yet is asking once.
    const isAgain = JSON.stringify(command) === JSON.stringify(this.unanswered.at(-1));
    if (isAgain) return;
    if (this.#unanswered.size >= MOST_UNANSWERED) {
      const refusal = { code: "not_sent", message: "", ack: null };
      return this.#receiver.onRefusal({ type: "refused", ...refusal }, command);
    }
    const id = randomHex(8);
    this.#unanswered.set(id, command);
    if (this.#isGreeted) this.#channel.write({ ...command, id });
  }

  close() {
    this.#channel.close();
  }

  /** @param {Update | Outside | Refused} message */
  #receive(message) {
    const command = this.#unanswered.get(message.ack ?? "");
    this.#unanswered.delete(message.ack ?? "");
    if (message.type !== "refused") {
      const isFirst = !this.#isGreeted;
      if (isFirst) this.#resend();
      this.#receiver.onState(message, isFirst);
    } else if (!this.#isGreeted && FATAL.includes(message.code)) {
      this.close();
      this.#receiver.onFatal(message.code);
    } else {
      this.#receiver.onRefusal(message, command);
    }
  }

  #resend() {
    this.#isGreeted = true;
    for (const [id, command] of this.#unanswered) this.#channel.write({ ...command, id });
  }
}
