/** This device's players. The host keeps them, and a change shows once it has been saved. */

/** @import { Prefs } from "./prefs.js" */
/** @import { Choices, Household, Player, Profile, Settings } from "./protocol.js" */
import { DEFAULT_SETTINGS } from "./prefs.js";

/**
 * @typedef {Partial<Omit<Choices, "settings">> & {settings?: Partial<Settings>}} Changes
 *
 * @typedef {object} PlayerHost
 * @property {() => Promise<Household>} read
 * @property {(id: string, changes: Changes & {new?: true}) => Promise<Profile[]>} edit
 * @property {(id: string) => Promise<Profile[]>} remove
 */

const FRESH = { me: { animal: "fox", name: "" }, bot: "gentle", settings: DEFAULT_SETTINGS };

export class Players {
  left = /** @type {Household["left"]} */ ({});
  path = /** @type {Household["path"]} */ ([]);
  damaged = 0;
  #latest = /** @type {Promise<unknown>} */ (Promise.resolve());
  #prefs;
  #host;
  #newId;

  /**
   * @param {Prefs} prefs
   * @param {() => PlayerHost | undefined} host which a guest's page has none of
   * @param {() => string} newId
   */
  constructor(prefs, host, newId) {
    this.#prefs = prefs;
    this.#host = host;
    this.#newId = newId;
  }

  /** Never empty: a first player is there with no setting up, and is saved when first needed. */
  get all() {
    return this.hasAny ? this.#prefs.players : [this.#first];
  }

  get hasAny() {
    return this.#prefs.players.length > 0;
  }

  get current() {
    return this.all.find(({ id }) => id === this.#prefs.player) ?? this.all[0];
  }

  /** @param {string} [step] of the path */
  leftGame(step) {
    const id = this.hasAny ? this.current.id : "";
    return this.left[step ? `${id} ${step}` : id];
  }

  /**
   * Another's table knows a guest only by animal and name.
   * @param {Player} seat
   * @param {string} [id]
   */
  at({ animal, name }, id) {
    if (id) return this.all.find((each) => each.id === id || each.aliases.includes(id));
    const named = [this.current, ...this.all].filter(
      ({ choices }) => choices.name === name || !choices.name,
    );
    return (
      named.find((each) => this.#prefs.satAs[each.id] === animal) ??
      named.find(({ choices }) => choices.animal === animal)
    );
  }

  /** @param {string} id */
  choose(id) {
    this.#show(this.#prefs.players, id);
  }

  load = () =>
    this.#inTurn(async (host) => {
      const { players, ...rest } = await host.read();
      Object.assign(this, rest);
      this.#show(players);
      const { me, bot, settings } = this.#prefs;
      const hasChosen = JSON.stringify({ me, bot, settings }) !== JSON.stringify(FRESH);
      if (this.hasAny || !(hasChosen || this.left[""])) return;
      await this.#saveFirst(host);
      this.left = (await host.read()).left;
    });

  /** Before anything is done in the name of the one who is playing. */
  save = () => this.#inTurn((host) => this.#saveFirst(host));

  /** @type {(changes: Changes, id?: string) => Promise<unknown>} */
  edit = (changes, id = this.current.id) =>
    this.#inTurn(async (host) => {
      await this.#saveFirst(host);
      this.#show(await host.edit(id, changes));
    });

  /** @param {Player} player who is then the one playing */
  add(player) {
    const id = this.#newId();
    return this.#inTurn(async (host) => {
      await this.#saveFirst(host);
      this.#show(await host.edit(id, { new: true, ...player }), id);
    });
  }

  /** @param {string} id */
  remove = (id) =>
    this.#inTurn(async (host) => {
      const rest = await host.remove(id);
      if (rest.length === 0) this.#prefs.remember({ ...FRESH, beforePreset: {}, guestName: "" });
      this.#show(rest, rest.length ? undefined : this.#newId());
    });

  /** @returns {Profile} */
  get #first() {
    const { player: id, me, bot, settings, beforePreset } = this.#prefs;
    const kept = { ...me, bot, settings, before_preset: beforePreset };
    const usual = { adds_up: false, hat: null, back: null, has_played: false, all_open: false };
    const progress = { aliases: [], stars: {}, stickers: [], level: 0 };
    return { id, number: 1, choices: { ...kept, ...usual, help: "show" }, ...progress };
  }

  /** @param {PlayerHost} host */
  async #saveFirst(host) {
    if (this.hasAny) return;
    const { id, choices } = this.#first;
    const has_played = Boolean(this.left[""]);
    this.#show(await host.edit(id, { new: true, ...choices, has_played }));
  }

  /**
   * @param {Profile[]} players
   * @param {string} [wanted]
   */
  #show(players, wanted = this.#prefs.player) {
    const chosen = players.find(({ id }) => id === wanted) ?? players[0];
    const { animal, name } = chosen?.choices ?? this.#prefs.me;
    this.#prefs.remember({ players, player: chosen?.id ?? wanted, me: { animal, name } });
  }

  /** @param {(host: PlayerHost) => Promise<unknown>} ask so that no answer overtakes another */
  #inTurn(ask) {
    const host = this.#host();
    const done = this.#latest.then(() => host && ask(host));
    this.#latest = done.catch(() => {});
    return done;
  }
}
