// Node's fetch, undici, gives up after 300 s of silence, whatever a call's deadline is.

interface Dispatcher {
  dispatch(options: object, handler: object): boolean;
  readonly isMockActive?: boolean;
}

/** Where undici keeps the program's own settings, such as its proxy and its certificates. */
function globalDispatcher(version: 1 | 2): Dispatcher | undefined {
  return Reflect.get(globalThis, Symbol.for(`undici.globalDispatcher.${version}`));
}

const dispatcher: Dispatcher = {
  dispatch(options, handler) {
    // A program may have both versions, and each takes only its own kind of handler.
    const own = ("onRequestStart" in handler && globalDispatcher(2)) || globalDispatcher(1)!;
    return own.dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
  },
  get isMockActive() {
    return (globalDispatcher(2) ?? globalDispatcher(1))?.isMockActive;
  },
};

/** The global fetch. Only Node has a dispatcher, and a sandbox may hide it. */
export const fetchWithoutTimeouts: typeof fetch = (url, init) =>
  fetch(url, globalDispatcher(1) ? ({ ...init, dispatcher } as RequestInit) : init);
