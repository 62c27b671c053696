import { count, make, one } from "../dom";
import type { Lesson } from "../site";
import * as store from "../storage/store";
import { inWords } from "./calendar";
import { addGrading } from "./card";
import { dueCards, scheduleOf } from "./due";

/** Asks the cards that are due, one at a time, after any that the reader chose to study. */
export class Sitting {
  readonly element = make("div", { className: "device card sitting", tabIndex: -1 });
  private readonly left = make("span", { className: "device-note" });
  private chosen: string[] = [];
  private asking: string | undefined;

  constructor(private readonly lessons: Lesson[]) {
    store.watch(() => this.refresh());
  }

  study(cards: string[]): void {
    this.chosen = cards;
    this.refresh();
    this.element.focus();
  }

  private refresh(): void {
    const waiting = new Set([...this.chosen, ...dueCards(this.lessons)]);
    const [next] = waiting;
    this.left.textContent = `${count(waiting.size, "card")} to go`;
    if (next === undefined) this.element.replaceChildren(...this.rest());
    else if (next !== this.asking) this.element.replaceChildren(...this.ask(next));
    this.asking = next;
  }

  private ask(id: string): HTMLElement[] {
    const card = one(`[data-deck] [data-card="${id}"]`, document).cloneNode(true) as HTMLElement;
    card.className = "";
    addGrading(card, () => this.study(this.chosen.filter((other) => other !== id)));
    const lesson = this.lessons.find(({ cards }) => cards.includes(id));
    const kind = make("span", { className: "device-kind" }, lesson?.title ?? "");
    return [make("p", { className: "device-title" }, kind, this.left), card];
  }

  private rest(): HTMLElement[] {
    const days = this.lessons
      .flatMap(({ cards }) => cards.flatMap((id) => scheduleOf(id)?.due ?? []))
      .sort((one, other) => one - other);
    const [next] = days;
    const outlook = next
      ? `Next up: ${count(days.filter((day) => day === next).length, "card")} ${inWords(next)}.`
      : "Answer the cards in a chapter, or start some below, and they will come back here.";
    return [
      make("p", { className: "sitting-rest" }, "Nothing is due today."),
      make("p", {}, outlook),
    ];
  }
}
