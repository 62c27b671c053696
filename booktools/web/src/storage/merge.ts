// Merging is a union, so its result depends neither on the order nor on how often it is done.
import { type ById, byId, type Data } from "./format";
import { applyDeletions } from "./version1";

type Entry = { at: number; code?: string | null; undone?: true };

export function merge(first: Data, second: Partial<Data>): Data {
  return {
    cards: union(first.cards, second.cards, mergeEntries),
    edits: applyDeletions(union(first.edits, second.edits, mergeEntries)),
    exercises: mergeEntries(first.exercises, second.exercises),
    quizzes: mergeEntries(first.quizzes, second.quizzes),
  };
}

function mergeEntries<Kind extends Entry>(first: ById<Kind>, second?: ById<Kind>): ById<Kind> {
  return union(first, second, later);
}

/** At equal times a removal wins, because it keeps the time of what it removes. */
function later<Kind extends Entry>(one: Kind, other: Kind): Kind {
  if (one === other) return one;
  const isRemoved = ({ code, undone }: Entry) => Number(code === null || undone === true);
  const lead = one.at - other.at || isRemoved(one) - isRemoved(other);
  return (lead ? lead > 0 : JSON.stringify(one) > JSON.stringify(other)) ? one : other;
}

/** The ids are sorted at every depth, so that equal data is equal text. */
function union<Value>(
  first: ById<Value>,
  second: ById<Value> | undefined,
  combine: (one: Value, other: Value) => Value,
): ById<Value> {
  const merged = byId<Value>();
  const entries = [...Object.entries(first), ...Object.entries(second ?? {})];
  for (const [id, value] of entries.sort(([one], [other]) => (one < other ? -1 : 1))) {
    merged[id] = combine(merged[id] ?? value, value);
  }
  return merged;
}
