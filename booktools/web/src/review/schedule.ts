// When a card comes back, worked out from its reviews on every device.
//
// Each review since the last forgetting makes a claim, and the best claim holds. Another
// remembering can only add claims or raise them, so it never brings the card forward. Replaying
// the reviews in turn could: an added one may make a later one count as early.
import { type ById, newId, type Review } from "../storage/format";
import { toDate, toDay, today } from "./calendar";

export interface Schedule {
  step: number;
  due: number;
  isForgotten: boolean;
}

type History = ById<Review>;
type Dated = Review & { id: string; day: number };
/** A claim is exact unless a forgetting on another device has cut it down. */
type Claim = { step: number; due: number; isExact?: boolean };

const FIRST_GAPS = [1, 3, 7, 14];
const MONTH = 30;
const LONGEST_GAP = 36_500;
/** The most by which two calendars on Earth differ, in days. */
const TIME_ZONES = 2;

export function schedule(history: History = {}): Schedule | undefined {
  const reviews = standing(history);
  const lapse = lastForgetting(reviews);
  const recalls = reviews.filter((one) => one.grade !== "forgot" && isAfter(one, lapse));
  const claims = lapse ? claimsAfter(lapse, recalls) : recalls.map(ownClaim);
  if (!claims.length) return undefined;
  // A card that was due and was remembered moves on, even on a device that did not know it was due.
  const lastRecall = Math.max(...recalls.map(({ day }) => day));
  for (const { step, due, isExact } of [...claims]) {
    if (isExact && due <= lastRecall) claims.push({ step: step + 1, due: due + gapAt(step + 1) });
  }
  return {
    step: Math.max(...claims.map(({ step }) => step)),
    due: Math.max(...claims.map(({ due }) => due)),
    isForgotten: !recalls.length,
  };
}

export function isDue(card: Schedule | undefined): boolean {
  return card !== undefined && card.due <= today();
}

/** The review that a grade adds, with its id. Remembering a card before it is due adds none. */
export function review(history: History = {}, remembered: boolean): [string, Review] | undefined {
  const [at, card, reviews] = [Date.now(), schedule(history), standing(history)];
  if (remembered && card && !isDue(card)) return undefined;
  const step = remembered && card ? card.step + 1 : 0;
  const due = toDate(today() + gapAt(step));
  if (remembered) {
    return [newId(), { at, grade: "remembered", step, due, follows: lastForgetting(reviews)?.id }];
  }
  const ahead = reviews.filter((other) => other.at >= at).map(({ id }) => id);
  return [newId(), { at, grade: "forgot", step, due, overrules: ahead.length ? ahead : undefined }];
}

function gapAt(step: number): number {
  return FIRST_GAPS[step] ?? Math.min(MONTH * 2 ** (step - FIRST_GAPS.length), LONGEST_GAP);
}

/** The reviews that were neither undone nor overruled, in the order of their times. */
function standing(history: History): Dated[] {
  const kept = Object.entries(history).filter(([, { undone }]) => !undone);
  const overruled = kept.flatMap(([, { overrules }]) => overrules ?? []);
  return kept
    .filter(([id]) => !overruled.includes(id))
    .map(([id, one]) => ({ ...one, id, day: toDay(one.due) - gapAt(one.step) }))
    .sort((one, other) => one.at - other.at);
}

function lastForgetting(reviews: Dated[]): Dated | undefined {
  return reviews.findLast(({ grade }) => grade === "forgot");
}

/** A review that knew nothing of the forgetting must be later by both clock and calendar. */
function isAfter(recall: Dated, lapse: Dated | undefined): boolean {
  if (!lapse || recall.follows === lapse.id) return true;
  return recall.day > lapse.day && recall.at > lapse.at && recall.at <= Date.now();
}

function ownClaim({ step, due }: Review): Claim {
  return { step, due: toDay(due), isExact: true };
}

/** A review that knew nothing of the forgetting keeps only the steps that were climbed since. */
function claimsAfter(lapse: Dated, recalls: Dated[]): Claim[] {
  const hadFastClock = lapse.day > today() + TIME_ZONES;
  const claims = [hadFastClock ? { step: 0, due: today() } : ownClaim(lapse)];
  let climbed = 0;
  for (const recall of recalls.toSorted((one, other) => one.day - other.day)) {
    const steps = recall.grade === "unknown" ? Math.max(recall.step, 1) : 1;
    climbed = Math.min(climbed + steps, stepsWithin(recall.day - lapse.day));
    const stands = recall.follows === lapse.id || recall.step <= climbed;
    claims.push(stands ? ownClaim(recall) : { step: climbed, due: recall.day + gapAt(climbed) });
  }
  return claims;
}

function stepsWithin(days: number): number {
  let step = 0;
  for (let left = days; left >= gapAt(step); step++) left -= gapAt(step);
  return step;
}
