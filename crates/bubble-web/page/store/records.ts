// One IndexedDB database of records, which a write replaces as a whole or not at all.
//
// A tab writes without reading first, so the write has started before a reload can cancel it.

import { promisifyRequest } from "idb-keyval";

/**
 * Records by their keys. A value is written again only if it is not identical to the stored one,
 * so an object must not be modified.
 */
export type Records = Map<string, unknown>;

export class RecordStore {
  /** The records that are known to be on disk. */
  private stored: Records = new Map();
  /** The records that each unfinished write leaves on disk, if it succeeds. */
  private readonly pending = new Set<Records>();
  private connection: Promise<IDBDatabase> | undefined;

  constructor(private readonly name: string) {}

  get isWriting(): boolean {
    return this.pending.size > 0;
  }

  async transact(mode: IDBTransactionMode): Promise<IDBObjectStore> {
    this.connection ??= this.connect();
    return (await this.connection).transaction("records", mode).objectStore("records");
  }

  /** Takes those of `records` whose keys are among `found` to be on disk. */
  confirm(records: Records, found: IDBValidKey[]): void {
    const keys = new Set(found);
    this.stored = new Map([...records].filter(([key]) => keys.has(key)));
  }

  /**
   * Writes what differs from the disk, so that the records are whole whichever of the unfinished
   * writes fail. Returns false if some are missing all the same, because they were deleted from
   * elsewhere. Another write then restores them.
   */
  async write(wanted: Records): Promise<boolean> {
    const possible = [this.stored, ...this.pending];
    const keys = new Set(possible.flatMap((records) => [...records.keys()]));
    if (keys.size + wanted.size === 0) return true;
    this.pending.add(wanted);
    try {
      const found = await this.change((store) => {
        for (const key of keys) if (!wanted.has(key)) store.delete(key);
        for (const [key, value] of wanted) {
          if (possible.some((records) => records.get(key) !== value)) store.put(value, key);
        }
      });
      this.confirm(wanted, found);
      return this.stored.size === wanted.size;
    } catch (error) {
      // After a full disk, Firefox refuses to add records in the next transaction, so use that up.
      await this.change(() => {}).catch(() => {});
      throw error;
    } finally {
      this.pending.delete(wanted);
    }
  }

  /** Deletes the database. In Chromium and WebKit, only deleting its records frees no space. */
  async erase(): Promise<void> {
    // Opening creates the database if it is missing, so that Chromium compacts its files each time.
    await this.transact("readonly").catch(() => {});
    await promisifyRequest(indexedDB.deleteDatabase(this.name));
    this.stored = new Map();
  }

  /** Runs `edit` in one transaction. Returns the keys that are on disk after it. */
  private async change(edit: (store: IDBObjectStore) => void): Promise<IDBValidKey[]> {
    const store = await this.transact("readwrite");
    const { transaction } = store;
    try {
      edit(store);
    } catch (refusal) {
      // Otherwise the requests that came before the refused one would still be committed.
      transaction.abort();
      throw refusal;
    }
    const keys = store.getAllKeys();
    transaction.commit();
    return new Promise((resolve, reject) => {
      // WebKit reports a full disk on the request, and other browsers on the transaction.
      let error: DOMException | null = null;
      transaction.onerror = (event) => {
        const cause = (event.target as IDBRequest).error;
        // Chromium may fail a request with this error just before it gives the real reason.
        if (cause?.name === "InvalidStateError") event.preventDefault();
        else error ??= transaction.error ?? cause;
      };
      transaction.onabort = () => reject(error ?? transaction.error);
      transaction.oncomplete = () => resolve(keys.result);
    });
  }

  private async connect(): Promise<IDBDatabase> {
    const request = indexedDB.open(this.name);
    const forget = () => {
      this.connection = undefined;
    };
    request.addEventListener("error", forget);
    request.onupgradeneeded = () => request.result.createObjectStore("records");
    const database = await promisifyRequest(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      forget();
    };
    return database;
  }
}
