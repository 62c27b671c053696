import { type Data, empty, VERSION } from "./format";
import { merge } from "./merge";
import { upgrade, type Version1 } from "./version1";

export class Unreadable extends Error {
  constructor(readonly reason: "damaged" | "newer") {
    super(reason);
  }
}

type Check = (value: unknown) => boolean;

const LATEST_TIME = Date.UTC(9999, 0);

const isText: Check = (value) => typeof value === "string";
const isWhole: Check = (value) => Number.isInteger(value) && Number(value) >= 0;
const isTime: Check = (value) => isWhole(value) && Number(value) < LATEST_TIME;
const isDay: Check = (value) =>
  typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value));

function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

function tableOf(check: Check): Check {
  return (value) => isObject(value) && Object.values(value).every(check);
}

function having(fields: Record<string, Check>): Check {
  const checks = Object.entries(fields);
  return (value) => isObject(value) && checks.every(([name, check]) => check(value[name]));
}

const SCHEDULE = { at: isTime, step: isWhole, due: isDay };
const isReview = having({
  ...SCHEDULE,
  grade: (value) => value === "remembered" || value === "forgot" || value === "unknown",
  follows: optional(isText),
  overrules: optional((value) => Array.isArray(value) && value.every(isText)),
  undone: optional((value) => value === true),
});
const isDraft = having({
  at: isTime,
  code: (code) => code === null || isText(code),
  title: isText,
});
const isDone = tableOf(having({ at: isTime }));
const isVersion1 = having({
  cards: tableOf(having(SCHEDULE)),
  edits: tableOf(isDraft),
  exercises: isDone,
  quizzes: isDone,
});
const isVersion2 = having({
  cards: tableOf(tableOf(isReview)),
  edits: tableOf(tableOf(isDraft)),
  exercises: isDone,
  quizzes: isDone,
  erased: optional(isTime),
});

/** Read all of `text`, in any version so far, or throw `Unreadable`. */
export function parse(text: string): { data: Data; erased: number } {
  const found = parseJson(text);
  if (!isObject(found) || found.format !== "mlbook" || !isWhole(found.version)) {
    throw new Unreadable("damaged");
  }
  const version = Number(found.version);
  if (version > VERSION) throw new Unreadable("newer");
  if (!(version < 2 ? isVersion1 : isVersion2)(found)) throw new Unreadable("damaged");
  const data = version < 2 ? upgrade(found as unknown as Version1) : (found as unknown as Data);
  return { data: merge(empty(), data), erased: Number(found.erased) || 0 };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Unreadable("damaged");
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
