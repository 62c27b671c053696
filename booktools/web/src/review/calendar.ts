// Days are the reader's own calendar days, counted from 1970 and stored as 2027-01-31.

const DAY_MS = 86_400_000;
const RECHECK_MS = 10_000;

export function today(): number {
  const now = new Date(Date.now());
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

export function toDay(date: string): number {
  return Date.parse(date) / DAY_MS;
}

export function toDate(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export function inWords(day: number): string {
  const days = day - today();
  if (days <= 0) return "today";
  return days === 1 ? "tomorrow" : `in ${days} days`;
}

/** Call `listener` whenever the day changes. */
export function watchDay(listener: () => void, day = today()): void {
  const untilMidnight = new Date().setHours(24, 0, 0, 0) - Date.now();
  // Timers stand still while a computer sleeps, so one long wait could overshoot by hours.
  const wait = Math.min(untilMidnight, RECHECK_MS);
  setTimeout(() => {
    watchDay(listener);
    if (today() !== day) listener();
  }, wait);
}
