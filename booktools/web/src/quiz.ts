import { all, make, one, titleNote } from "./dom";
import * as store from "./storage/store";

export function mountQuiz(quiz: HTMLElement): void {
  const id = quiz.dataset.quiz ?? "";
  all("[data-option]", quiz).forEach((option, index) => {
    const letter = String.fromCharCode(65 + index);
    const isRight = option.dataset.option === "right";
    const choice = one("[data-choice]", option);
    const why = one<HTMLDetailsElement>("[data-why]", option);
    // The button lies over the choice, so that a link inside the choice is not inside a button.
    const pick = make("button", { type: "button", id: `${id}--${letter}` }, letter);
    choice.id = `${pick.id}-choice`;
    pick.setAttribute("aria-labelledby", `${pick.id} ${choice.id}`);
    pick.ariaExpanded = "false";
    pick.onclick = () => {
      why.open = !why.open;
      pick.ariaExpanded = String(why.open);
      if (isRight) store.put("quizzes", id, {});
      else option.toggleAttribute("data-chosen", why.open);
    };
    if (isRight) {
      store.watch(() => {
        const isAnswered = option.toggleAttribute("data-chosen", Boolean(store.get("quizzes", id)));
        pick.title = isAnswered ? "The right answer" : "";
      });
    }
    option.ariaLive = "polite";
    option.prepend(pick);
  });
  const note = titleNote(quiz);
  store.watch(() => {
    note.textContent = store.get("quizzes", id) ? "Answered" : "";
  });
}
