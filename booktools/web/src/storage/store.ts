// A page keeps its own changes in memory and merges them into local storage at every chance. So a
// tab never erases another's work, and work that cannot be saved can still be exported.
import { type Data, empty, serialize } from "./format";
import { merge } from "./merge";
import { parse, Unreadable } from "./parse";

export type Trouble = "damaged" | "newer" | "full" | "blocked";
type Checklist = "exercises" | "quizzes";

const KEY = "mlbook";
const OPENED = Date.now();
const listeners: (() => void)[] = [];
const erasureListeners: (() => void)[] = [];

let changes = empty();
/** What storage held when it was last read: whether anything, and the time of its last erasure. */
let seen: { exists: boolean; erased: number } | undefined;

export let data = empty();
export let trouble: Trouble | undefined;
/** How many changes this page has made since it was last able to save. */
export let unsaved = 0;
/** Whether leaving the page would lose work that is neither saved nor exported. */
let isAtRisk = false;

export function get(table: Checklist, id: string): { at: number } | undefined {
  return data[table][id];
}

export function put(table: Checklist, id: string, fields: object): void {
  add({ [table]: { [id]: { ...fields, at: Date.now() } } });
}

export function add(more: Partial<Data>): void {
  synchronize(more);
}

/** Erase everything, or say what prevents it. */
export function erase(): Trouble | undefined {
  // The time stays behind, so that pages which still hold the old data know to drop it.
  const erased = Math.max(Date.now(), (seen?.erased ?? 0) + 1);
  try {
    localStorage.setItem(KEY, serialize({ erased, ...empty() }));
  } catch (error) {
    return causeOf(error);
  }
  synchronize();
}

export function exportText(): string {
  isAtRisk = false;
  return serialize(data, 2);
}

export function storedText(): string | null {
  return localStorage.getItem(KEY);
}

/** Call `listener` now, and whenever the data or the date may have changed. */
export function watch(listener: () => void): void {
  listeners.push(listener);
  listener();
}

/** Call `listener` when this page learns that everything has been erased. */
export function onErasure(listener: () => void): void {
  erasureListeners.push(listener);
}

/** Bring this page and storage up to date with each other, and with `more` changes. */
export function synchronize(more?: Partial<Data>): void {
  let stored: Data | undefined;
  trouble = undefined;
  try {
    stored = read();
  } catch (error) {
    trouble = causeOf(error);
  }
  if (more) {
    changes = merge(changes, more);
    unsaved += 1;
    isAtRisk = true;
  }
  data = merge(stored ?? data, changes);
  if (stored && serialize(data) !== serialize(stored)) write();
  if (!trouble) unsaved = 0;
  for (const listener of listeners) listener();
}

/** Read storage, and drop this page's changes if it has been erased since they were made. */
function read(): Data {
  const text = storedText();
  const exists = text !== null;
  const { data, erased } = exists ? parse(text) : { data: empty(), erased: 0 };
  const wasErased = seen ? erased !== seen.erased || (seen.exists && !exists) : erased >= OPENED;
  if (wasErased) {
    [changes, unsaved] = [empty(), 0];
    for (const listener of erasureListeners) listener();
  }
  seen = { exists, erased };
  return data;
}

function write(): void {
  const erased = seen?.erased ?? 0;
  try {
    localStorage.setItem(KEY, serialize({ ...(erased && { erased }), ...data }));
    seen = { exists: true, erased };
  } catch (error) {
    trouble = causeOf(error);
  }
}

export function causeOf(error: unknown): Trouble {
  if (error instanceof Unreadable) return error.reason;
  return (error as Error | null)?.name === "QuotaExceededError" ? "full" : "blocked";
}

addEventListener("storage", ({ key }) => {
  if (key === KEY || key === null) synchronize();
});
addEventListener("beforeunload", (event) => {
  if (unsaved) synchronize(); // There may be room by now.
  if (unsaved && isAtRisk) event.preventDefault();
});
addEventListener("pagehide", () => {
  // While the page waits for Back, it cannot see storage being cleared and used afresh.
  if (!unsaved) changes = empty();
});
addEventListener("pageshow", ({ persisted }) => persisted && synchronize());
document.addEventListener("visibilitychange", () => document.hidden || synchronize());
synchronize();
