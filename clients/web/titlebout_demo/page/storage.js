// What the browser keeps for the next visit. All tabs of the page share it.

import { byId } from "./dom.js";

const PREFIX = "titlebout.";
// What the browser would not keep lasts as long as the tab.
const unsaved = new Map();

function warn() {
  byId("storage-error").textContent = "This browser's storage is off or full, so a reload will lose your work.";
}

export function keep(key, value) {
  const json = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, json);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, json);
    warn();
  }
}

export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Calls back when another tab may have changed the value. */
export function onKeptElsewhere(key, listener) {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener());
  // A page that comes back from the history has heard nothing meanwhile.
  addEventListener("pageshow", (event) => event.persisted && listener());
}

/** A roster can be far larger than localStorage allows. */
function inDatabase(mode, action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("titlebout");
    opening.onupgradeneeded = () => opening.result.createObjectStore("large");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("large", mode);
      const request = action(transaction.objectStore("large"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(warn);
}

export const keepLarge = (key, value) => inDatabase("readwrite", (store) => store.put(value, key));
export const recallLarge = (key) => inDatabase("readonly", (store) => store.get(key));
