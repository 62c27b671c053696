import { all, make, one, titleNote } from "../dom";
import { exerciseKey } from "../storage/edits";
import * as store from "../storage/store";
import { Workbench } from "./workbench";

export function mountExercise(exercise: HTMLElement): void {
  const id = exercise.dataset.exercise ?? "";
  const starter = one("[data-starter]", exercise);
  const workbench = new Workbench({
    listing: one(".highlight", starter),
    output: starter.appendChild(make("div", { className: "output" })),
    key: exerciseKey(id),
    verb: "Check",
    check: exercise.dataset.check,
    onResult: ({ verdict }) => verdict?.passed && store.put("exercises", id, {}),
  });
  one("code", starter).onclick = () => getSelection()?.isCollapsed && workbench.edit();

  const hints = all("[data-hint]", exercise);
  hints.forEach((hint, index) => {
    one("summary", hint).onclick = () => hints[index + 1]?.classList.add("offered");
  });
  const note = titleNote(exercise);
  store.watch(() => {
    note.textContent = store.get("exercises", id) ? "Solved" : "";
  });
}
