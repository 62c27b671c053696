import { button, count, make } from "../dom";
import { address, type Lesson } from "../site";
import * as store from "../storage/store";
import { dueCards, scheduleOf } from "./due";

const PARTS = [
  ["exercises", "Exercises"],
  ["quizzes", "Quiz"],
  ["cards", "Cards"],
] as const;

/** One row for each lesson that has something to do. */
export function progressList(lessons: Lesson[], study: (cards: string[]) => void): HTMLElement {
  const rows = lessons
    .filter((lesson) => PARTS.some(([part]) => lesson[part].length))
    .map((lesson) => row(lesson, study));
  return make("div", { className: "progress-list", role: "list" }, ...rows);
}

function isDone(part: (typeof PARTS)[number][0], id: string): boolean {
  return part === "cards" ? scheduleOf(id)?.isForgotten === false : Boolean(store.get(part, id));
}

function row(lesson: Lesson, study: (cards: string[]) => void): HTMLElement {
  const unseen = () => lesson.cards.filter((id) => !scheduleOf(id));
  const link = make("a", { href: address(lesson.url) }, lesson.title);
  const due = make("span", { className: "due-count" });
  const bar = make("progress", { ariaLabel: `Progress in ${lesson.title}` });
  const tally = make("span", { className: "tally" });
  const start = button("", () => study(unseen()), "quiet");
  store.watch(() => {
    const parts = PARTS.map(([part, name]) => {
      const done = lesson[part].filter((id) => isDone(part, id)).length;
      return { name, done, total: lesson[part].length };
    }).filter(({ total }) => total);
    bar.max = parts.reduce((sum, { total }) => sum + total, 0);
    bar.value = parts.reduce((sum, { done }) => sum + done, 0);
    tally.textContent = parts
      .map(({ name, done, total }) => `${name} ${done}/${total}`)
      .join(" · ");
    const dueNow = dueCards([lesson]).length;
    due.textContent = dueNow ? `${dueNow} due` : "";
    start.textContent = `Start ${count(unseen().length, "card")}`;
    start.hidden = !unseen().length;
  });
  return make("div", { role: "listitem" }, make("span", {}, link, due), bar, tally, start);
}
