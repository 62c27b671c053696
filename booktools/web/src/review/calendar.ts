// Days are the reader's own calendar days, counted from 1970 and stored as 2027-01-31.

const DAY_MS = 86_400_000;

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
