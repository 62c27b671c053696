import { button, make, one, titleNote } from "../dom";
import * as store from "../storage/store";
import { inWords } from "./calendar";
import { scheduleOf } from "./due";
import { review } from "./schedule";

/** A card in a chapter. Grading it is what puts it on the schedule. */
export function mountCard(card: HTMLElement): void {
  const id = card.dataset.card ?? "";
  const answer = one<HTMLDetailsElement>("[data-answer]", card);
  addGrading(card, () => {
    answer.open = false;
    one("summary", answer).focus();
  });
  const note = titleNote(card);
  store.watch(() => {
    const saved = scheduleOf(id);
    const words = saved ? `Due ${inWords(saved.due)}` : "";
    if (note.textContent !== words) note.textContent = words;
  });
  note.role = "status";
}

/** Put the two grades below a card's answer. */
export function addGrading(card: HTMLElement, then: (remembered: boolean) => void): void {
  const id = card.dataset.card ?? "";
  const grade = (remembered: boolean) => () => {
    const added = review(store.data.cards[id], remembered);
    if (added) store.add({ cards: { [id]: Object.fromEntries([added]) } });
    then(remembered);
  };
  const grades = [button("I forgot", grade(false)), button("I remembered", grade(true))];
  one("[data-answer]", card).append(make("div", { className: "button-row grades" }, ...grades));
}
