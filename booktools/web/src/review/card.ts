import { one, titleNote } from "../dom";
import * as store from "../storage/store";
import { inWords } from "./calendar";
import { scheduleOf } from "./due";
import { Grader } from "./grading";

/** A card in a chapter. Grading it is what puts it on the schedule. */
export function mountCard(card: HTMLElement): void {
  const answer = one<HTMLDetailsElement>("[data-answer]", card);
  const showAnswer = (open: boolean) => () => {
    answer.open = open;
    one("summary", answer).focus({ preventScroll: true });
  };
  const grader = new Grader(card, showAnswer(false), showAnswer(true));
  grader.addButtons(card);
  answer.after(grader.receipt);
  const note = titleNote(card);
  store.watch(() => {
    const saved = scheduleOf(card.dataset.card ?? "");
    note.textContent = saved ? `Due ${inWords(saved.due)}` : "";
  });
}
