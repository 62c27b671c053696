// Version 1 kept one schedule for each card and one text for each block. Each becomes a review or
// a draft whose id is made from its content, so reading the same data twice adds nothing.
import { type ById, byId, type Data, type Draft, type Review } from "./format";

export interface Version1 extends Pick<Data, "exercises" | "quizzes"> {
  cards: ById<Pick<Review, "at" | "step" | "due">>;
  edits: ById<Draft>;
}

/** The id of a draft which says that a block's version 1 code, up to its time, is deleted. */
const DELETION = "v1";
const PREFIX = "v1-";

export function upgrade({ cards, edits, exercises, quizzes }: Version1): Data {
  return {
    cards: mapValues(cards, ({ at, step, due }) => ({
      [`${PREFIX}${at}-${step}-${due}`]: { at, grade: "unknown" as const, step, due },
    })),
    edits: mapValues(edits, ({ at, code, title }) =>
      code === null ? deletion(at) : { [`${PREFIX}${at}-${hash(code)}`]: { at, code, title } },
    ),
    exercises,
    quizzes,
  };
}

/** Version 1 filed a block's earlier code under the block's key, `@`, and the code's time. */
export function blockOf(key: string): string {
  return key.replace(/@\d+$/, "");
}

/** The draft that keeps older version 1 files from bringing back a block's deleted code. */
export function deletionOf(drafts: ById<Draft>): ById<Draft> {
  const old = Object.entries(drafts).filter(([id]) => id.startsWith(PREFIX));
  return old.length ? deletion(Math.max(...old.map(([, { at }]) => at))) : {};
}

/** Version 1 did not record which code grew out of which, so its deletions go by time. */
export function applyDeletions(edits: Data["edits"]): Data["edits"] {
  return mapValues(edits, (drafts, key) =>
    mapValues(drafts, (draft, id) => {
      const { at } = draft;
      const isDeleted =
        at <= (drafts[DELETION]?.at ?? -1) ||
        (edits[`${key}@${at}`]?.[DELETION] && Object.values(drafts).some((next) => next.at > at));
      return id.startsWith(PREFIX) && isDeleted ? { at, code: null, title: "" } : draft;
    }),
  );
}

function deletion(at: number): ById<Draft> {
  return { [DELETION]: { at, code: null, title: "" } };
}

function hash(text: string): string {
  let sum = 0;
  for (const character of text) sum = (sum * 31 + (character.codePointAt(0) ?? 0)) % 2 ** 32;
  return sum.toString(36);
}

function mapValues<From, To>(table: ById<From>, change: (value: From, id: string) => To): ById<To> {
  return byId(Object.entries(table).map(([id, value]) => [id, change(value, id)]));
}
