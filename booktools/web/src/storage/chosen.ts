// The files that the reader has chosen for blocks. They are too large for local storage, so they
// are kept in IndexedDB, apart from the data that is merged and exported.
import { clear, createStore, del, get, set } from "idb-keyval";
import { type ChosenFile, SLOTS, type Slot } from "../python/protocol";
import * as store from "./store";

export const MAX_MEGABYTES = 50;
const NAME = "mlbook-files";

export interface Choice {
  file?: ChosenFile;
  /** Why storage does not hold this choice, which then lasts only as long as the page. */
  trouble?: store.Trouble;
  /** Why the file that the reader last tried was not taken. */
  refusal?: string;
}

export const choices: Record<Slot, Choice> = { "my_table.csv": {}, "new_rows.csv": {} };

const shelf = createStore(NAME, "chosen");
const listeners: (() => void)[] = [];
let changes: Promise<void> = Promise.resolve();
let otherTabs: BroadcastChannel | undefined;

/** Call `listener` whenever a choice changes. Only a page that listens reads storage. */
export function watch(listener: () => void): void {
  if (listeners.push(listener) > 1) return;
  otherTabs = new BroadcastChannel(NAME);
  otherTabs.onmessage = () => inTurn(recall);
  addEventListener("pageshow", ({ persisted }) => persisted && inTurn(recall));
  store.onErasure(() => inTurn(dropUnkept));
  inTurn(recall);
}

/** Wait for any file that is still on its way from storage or from the disk. */
export function settled(): Promise<void> {
  return changes;
}

export function choose(slot: Slot, picked: File): void {
  inTurn(async () => {
    const { name } = picked;
    const bytes = await contentOf(picked);
    if (typeof bytes === "string") choices[slot].refusal = `${name} ${bytes}`;
    else await keep(slot, { slot, name, bytes, id: Math.random() });
  });
}

export function remove(slot: Slot): void {
  inTurn(() => keep(slot));
}

/** Erase the kept files, or say what prevents it. */
export async function erase(): Promise<store.Trouble | undefined> {
  const trouble = await attempt(() => clear(shelf));
  announce();
  return trouble;
}

/** A copy of the file as it is at this moment, or else why it can't be used. */
async function contentOf(file: File): Promise<ArrayBuffer | string> {
  if (file.size === 0) return "is empty.";
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    return `is over the ${MAX_MEGABYTES} MB limit. Try fewer rows.`;
  }
  return file.arrayBuffer().catch(() => "could not be read. Choose it again.");
}

async function keep(slot: Slot, file?: ChosenFile): Promise<void> {
  const trouble = file && (await attempt(() => set(slot, file, shelf)));
  // An earlier file must not come back in place of one that could not be kept.
  if (!file || trouble) await attempt(() => del(slot, shelf));
  choices[slot] = { file, trouble };
  announce();
}

async function recall(): Promise<void> {
  for (const slot of SLOTS.filter((each) => !choices[each].trouble)) {
    await attempt(async () => {
      const file = await get<ChosenFile>(slot, shelf);
      if (file?.id !== choices[slot].file?.id) choices[slot] = { file };
    });
  }
}

function dropUnkept(): void {
  for (const slot of SLOTS) if (choices[slot].trouble) choices[slot] = {};
}

/** Make changes one at a time, so that a slow one never overtakes a later one. */
function inTurn(change: () => void | Promise<void>): void {
  changes = changes.then(change).then(() => {
    for (const listener of listeners) listener();
  });
}

function announce(): void {
  (otherTabs ?? new BroadcastChannel(NAME)).postMessage("changed");
}

async function attempt(use: () => Promise<void>): Promise<store.Trouble | undefined> {
  try {
    await use();
  } catch (error) {
    return store.causeOf(error);
  }
}
