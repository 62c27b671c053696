import { copyButton } from "../code/copy";
import { button, make } from "../dom";
import { focusableWhenScrolling } from "../scrolling";
import { address, type Lesson, loadBook } from "../site";
import { deleting, type Version, versions } from "./drafts";
import * as store from "./store";

export const exerciseKey = (id: string) => `exercise:${id}`;

/** Every saved edit. For one whose block has changed or gone, this is the only place it shows. */
export function editList(): HTMLElement {
  const list = make("div", { className: "edit-list" });
  let shown = "";
  store.watch(async () => {
    const lessons = (await loadBook().catch(() => undefined))?.pages;
    const edits = versions(store.data.edits);
    if (shown === JSON.stringify(edits)) return;
    shown = JSON.stringify(edits);
    list.replaceChildren(...edits.map((edit) => entry(edit, lessons)));
    if (edits.length) list.prepend(make("h3", {}, "Your code"));
  });
  return list;
}

function entry(edit: Version, lessons?: Lesson[]): HTMLElement {
  const { block, code } = edit;
  const home = lessons?.find(({ blocks, exercises }) =>
    [...blocks, ...exercises.map(exerciseKey)].includes(block),
  );
  const day = new Date(edit.at).toLocaleDateString("en", { dateStyle: "medium" });
  const summary = make("summary", {}, `${home?.title ?? edit.title}, ${day}`);
  if (lessons && !(home && edit.isCurrent)) {
    const why = home ? "Earlier version" : "Its block is no longer in the chapters";
    summary.append(make("span", { className: "device-note" }, why));
  }
  const remove = button("Delete", () => {
    if (confirm("Delete this code?")) store.add({ edits: deleting(store.data.edits, block, code) });
  });
  const actions = make(
    "div",
    { className: "button-row" },
    copyButton(() => code),
    remove,
  );
  if (home) actions.append(make("a", { href: address(home.url) }, "Go to its page"));
  return make("details", {}, summary, focusableWhenScrolling(make("pre", {}, code)), actions);
}
