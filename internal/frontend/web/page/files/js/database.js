// IndexedDB, with promises. A database has tables of records, each known by one of its fields.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #opened;

  /**
   * @param {string} name
   * @param {number} version
   * @param {string[]} tables
   * @param {string} keyPath
   */
  constructor(name, version, tables, keyPath) {
    this.layout = { name, version, tables, keyPath };
  }

  async #open() {
    const { name, version, tables, keyPath } = this.layout;
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => tables.forEach((table) => request.result.createObjectStore(table, { keyPath }));
    const opened = await result(request);
    opened.onversionchange = () => opened.close();
    return opened;
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    try {
      return (await (this.#opened ??= this.#open())).transaction(this.layout.tables, mode);
    } catch (error) {
      this.#opened = undefined; // so that the next use tries again
      throw error;
    }
  }

  /**
   * Gives no records where storage is switched off: change says so when it matters.
   * @param {string} table
   * @param {IDBKeyRange} [keys]
   * @returns {Promise<any[]>}
   */
  async read(table, keys) {
    try {
      return await result((await this.#begin("readonly")).objectStore(table).getAll(keys));
    } catch {
      return [];
    }
  }

  /**
   * Does all of a change or none of it. Once it is handed over, closing the tab does not stop it.
   * @param {(table: (name: string) => IDBObjectStore) => void} action
   */
  async change(action) {
    const transaction = await this.#begin("readwrite");
    try {
      action((name) => transaction.objectStore(name));
    } catch (error) {
      transaction.abort();
      throw error;
    }
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
