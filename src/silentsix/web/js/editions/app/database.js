/** Text under keys, in IndexedDB. What the rows hold is in browser/store.py. */

import { randomHex } from "../../net/bytes.js";

const NAME = "silentsix";
const ROWS = "rows";
const REVISION = "revision";

/**
 * The Nth takes a database from version N to the next. Add to the end, and change none.
 * @type {((database: IDBDatabase, upgrade: IDBTransaction) => void)[]}
 */
const MIGRATIONS = [
  (database) => database.createObjectStore(ROWS),
  // Invitations are rows now, and rows are removed. An earlier release would mishandle both.
  () => {},
];
/** Safari closes connections while a page is in the background, not always with an event. */
const RETRY_MS = [0, 200, 1000];
const LASTING = ["QuotaExceededError", "VersionError", "ConstraintError", "NotFoundError"];

export class Database {
  #connection = /** @type {Promise<IDBDatabase> | null} */ (null);
  /** Marks the last write. If the stored mark differs, another tab has written and this must not. */
  #revision = /** @type {unknown} */ (undefined);

  /** Whether there is one, without making one. */
  static async exists() {
    return (await indexedDB.databases()).some(({ name }) => name === NAME);
  }

  async open() {
    this.#revision = await this.#inTransaction("readonly", (rows) => result(rows.get(REVISION)));
  }

  /** @param {string} prefix */
  read(prefix) {
    return this.#inTransaction("readonly", async (rows) => {
      const range = startingWith(prefix);
      const [keys, texts] = await Promise.all([
        result(rows.getAllKeys(range)),
        result(rows.getAll(range)),
      ]);
      return JSON.stringify(keys.map((key, index) => [key, texts[index]]));
    });
  }

  /**
   * Keeps all of the changes or none.
   * @param {string} changes a JSON list of [key, text], where no text deletes by prefix
   */
  async write(changes) {
    const revision = randomHex(8);
    await this.#inTransaction("readwrite", async (rows) => {
      const stored = await result(rows.get(REVISION));
      // An attempt can succeed and lose its connection before it hears so.
      if (stored === revision) return;
      if (stored !== this.#revision) {
        throw stored === undefined
          ? new DOMException("The rows are gone", "NotFoundError")
          : new DOMException("Another tab has saved since", "ConstraintError");
      }
      const { transaction } = rows;
      try {
        rows.put(revision, REVISION);
        for (const [key, text] of JSON.parse(changes)) {
          if (text === null) rows.delete(startingWith(key));
          else rows.put(text, key);
        }
      } catch (error) {
        transaction.abort();
        throw error;
      }
      await new Promise((done, fail) => {
        transaction.oncomplete = done;
        transaction.onabort = () => fail(transaction.error);
      });
    });
    this.#revision = revision;
  }

  close() {
    this.#connection?.then((connection) => connection.close()).catch(() => {});
    this.#connection = null;
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(rows: IDBObjectStore) => Promise<T>} work done again on a new connection if it fails
   * @returns {Promise<T>}
   */
  async #inTransaction(mode, work, waits = RETRY_MS) {
    try {
      this.#connection ??= this.#connect();
      const connection = await this.#connection;
      return await work(
        connection.transaction(ROWS, mode, { durability: "strict" }).objectStore(ROWS),
      );
    } catch (error) {
      if (waits.length === 0 || LASTING.includes(Object(error).name)) throw error;
      this.close();
      await new Promise((done) => setTimeout(done, waits[0]));
      return this.#inTransaction(mode, work, waits.slice(1));
    }
  }

  async #connect() {
    const request = indexedDB.open(NAME, MIGRATIONS.length);
    request.onupgradeneeded = ({ oldVersion }) => {
      for (const migrate of MIGRATIONS.slice(oldVersion)) {
        migrate(request.result, /** @type {IDBTransaction} */ (request.transaction));
      }
    };
    const connection = await result(request);
    connection.onversionchange = () => connection.close();
    return connection;
  }
}

/** @param {string} prefix */
const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}
