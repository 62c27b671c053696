import { button, make, one } from "../dom";
import type { Review } from "../storage/format";
import * as store from "../storage/store";
import { inWords } from "./calendar";
import { scheduleOf } from "./due";
import { review } from "./schedule";
import { ignoreSecondTap } from "./taps";

/** Grades cards, and keeps a line that says what the last grade did, with Undo. */
export class Grader {
  private readonly outcome = make("span", { role: "status" });
  private readonly undoButton = button("Undo", () => this.undo(), "quiet");
  readonly receipt = make(
    "div",
    { className: "button-row receipt" },
    this.outcome,
    this.undoButton,
  );
  private last: { card: string; added?: [string, Review] } | undefined;

  constructor(
    /** The card's box, which must not shrink and pull the page up under the reader's finger. */
    private readonly box: HTMLElement,
    private readonly onGrade: () => void,
    private readonly onUndo: (card: string) => void,
  ) {
    store.watch(() => this.refresh());
  }

  /** Put the two grades below a card's answer. */
  addButtons(card: HTMLElement): void {
    const id = card.dataset.card ?? "";
    const forgot = button("I forgot", (tap) => this.grade(id, false, tap));
    const remembered = button("I remembered", (tap) => this.grade(id, true, tap));
    const grades = make("div", { className: "button-row grades" }, forgot, remembered);
    one("[data-answer]", card).append(grades);
  }

  private grade(card: string, remembered: boolean, tap: MouseEvent): void {
    ignoreSecondTap(tap);
    this.box.style.setProperty("--held-height", `${this.box.getBoundingClientRect().height}px`);
    const added = review(store.data.cards[card], remembered);
    this.last = { card, added };
    if (added) save(card, ...added);
    else this.refresh();
    this.onGrade();
  }

  private undo(): void {
    if (!this.last?.added) return;
    const { card, added } = this.last;
    this.last = undefined;
    save(card, added[0], { ...added[1], undone: true });
    this.onUndo(card);
  }

  private refresh(): void {
    const words = this.describe();
    if (this.outcome.textContent !== words) this.outcome.textContent = words;
    this.undoButton.hidden = !words || !this.last?.added;
  }

  private describe(): string {
    const saved = this.last && scheduleOf(this.last.card);
    if (!this.last || !saved) return "";
    const { added } = this.last;
    const verdict = added?.[1].grade === "forgot" ? "Forgotten" : "Remembered";
    return `${verdict}${added ? "" : " early"}. Back ${inWords(saved.due)}.`;
  }
}

function save(card: string, id: string, entry: Review): void {
  store.add({ cards: { [card]: { [id]: entry } } });
}
