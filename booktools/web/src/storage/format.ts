// The reader's data, as stored and as exported. docs/practice/your-data.md describes it.

export const VERSION = 2;

export type ById<Entry> = Record<string, Entry>;

/** One grade, and the schedule that it gave the card on the device where it was made. */
export interface Review {
  at: number;
  /** Version 1 kept a card's schedule, but not the grades behind it. */
  grade: "remembered" | "forgot" | "unknown";
  step: number;
  due: string;
  /** The latest forgetting that the device knew of. */
  follows?: string;
  /** The reviews that came before this forgetting, although their clock says otherwise. */
  overrules?: string[];
  undone?: true;
}

/** One sitting's code for a block. `code` is null once it is deleted or a later draft took over. */
export interface Draft {
  at: number;
  code: string | null;
  title: string;
}

export interface Data {
  cards: ById<ById<Review>>;
  edits: ById<ById<Draft>>;
  exercises: ById<{ at: number }>;
  quizzes: ById<{ at: number }>;
}

/** With no prototype, an id such as "constructor" is an id like any other. */
export function byId<Entry>(entries: [string, Entry][] = []): ById<Entry> {
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}

export function empty(): Data {
  return { cards: byId(), edits: byId(), exercises: byId(), quizzes: byId() };
}

export function newId(): string {
  return Math.floor(Math.random() * 2 ** 48).toString(36);
}

export function serialize(data: Data & { erased?: number }, indent?: number): string {
  return JSON.stringify({ format: "mlbook", version: VERSION, ...data }, null, indent);
}
