/** Text under keys, in IndexedDB. What the rows hold is in browser/store.py. */

const NAME = "silentsix";
const ROWS = "rows";
const REVISION = "revision";

/**
 * The Nth takes a database from version N to the next. Add to the end, and change none.
 * @type {((database: IDBDatabase, upgrade: IDBTransaction) => void)[]}
 */
const MIGRATIONS = [(database) => database.createObjectStore(ROWS)];

export class Database {
  #connection = /** @type {IDBDatabase | null} */ (null);
  /** Counts writes. If the stored count differs, another tab has written and this one must not. */
  #revision = 0;

  async open() {
    const rows = await this.#rows("readonly");
    this.#revision = (await result(rows.get(REVISION))) ?? 0;
  }

  /** @param {string} prefix */
  async read(prefix) {
    const rows = await this.#rows("readonly");
    const range = startingWith(prefix);
    const [keys, texts] = await Promise.all([
      result(rows.getAllKeys(range)),
      result(rows.getAll(range)),
    ]);
    return JSON.stringify(keys.map((key, index) => [key, texts[index]]));
  }

  /**
   * Keeps all of the changes or none.
   * @param {string} changes a JSON list of [key, text], where no text deletes by prefix
   */
  async write(changes) {
    const rows = await this.#rows("readwrite");
    const { transaction } = rows;
    if (((await result(rows.get(REVISION))) ?? 0) !== this.#revision) {
      throw new DOMException("Another tab has saved since", "ConstraintError");
    }
    rows.put(++this.#revision, REVISION);
    try {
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
  }

  /** @param {IDBTransactionMode} mode */
  async #rows(mode) {
    this.#connection ??= await this.#connect();
    return this.#connection.transaction(ROWS, mode, { durability: "strict" }).objectStore(ROWS);
  }

  async #connect() {
    const request = indexedDB.open(NAME, MIGRATIONS.length);
    request.onupgradeneeded = ({ oldVersion }) => {
      for (const migrate of MIGRATIONS.slice(oldVersion)) {
        migrate(request.result, /** @type {IDBTransaction} */ (request.transaction));
      }
    };
    const connection = await result(request);
    // Safari drops connections while a page is in the background.
    connection.onclose = connection.onversionchange = () => {
      connection.close();
      this.#connection = null;
    };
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
