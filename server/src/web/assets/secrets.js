// The password, key and invitation that a visitor has given, kept for as long as the tab is open.

/** @typedef {"password" | "key" | "invite"} Secret */

/** The front page, wherever a proxy has put it. */
export const ROOT = new URL("..", import.meta.url);

/** What one origin keeps for this server, apart from servers under its other paths. */
export class Store {
  /** Stands in when the browser refuses storage. @type {Map<string, string>} */
  #spare = new Map();
  #storage;

  /** @param {() => Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @param {string} name */
  get(name) {
    try {
      return this.#spare.get(name) ?? this.#storage().getItem(ROOT.pathname + name) ?? undefined;
    } catch {
      return undefined;
    }
  }

  names() {
    try {
      const own = Object.keys(this.#storage()).filter((it) => it.startsWith(ROOT.pathname));
      return own.map((it) => it.slice(ROOT.pathname.length));
    } catch {
      return [];
    }
  }

  /** @param {string} name @param {string | undefined} value */
  set(name, value) {
    this.#spare.delete(name);
    try {
      if (value === undefined) this.#storage().removeItem(ROOT.pathname + name);
      else this.#storage().setItem(ROOT.pathname + name, value);
    } catch {
      if (value !== undefined) this.#spare.set(name, value);
    }
  }
}

const store = new Store(() => sessionStorage);

/** @param {string} scope The run or dungeon that the key is for. */
export function secretsFor(scope) {
  const name = (/** @type {string} */ secret) =>
    secret === "password" ? secret : `${secret} ${scope}`;
  return {
    get: (/** @type {Secret} */ secret) => store.get(name(secret)),
    set: (/** @type {string} */ secret, /** @type {string | undefined} */ value) =>
      store.set(name(secret), value),
  };
}
