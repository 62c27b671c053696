import { button, make } from "../dom";
import { DATA_PAGE } from "../site";
import { exportData } from "./files";
import * as store from "./store";

export const CAUSES: Record<store.Trouble, string> = {
  damaged: "Your saved data is damaged. It has been left as it is.",
  newer: "Your saved data is from a newer version of the book, and has been left as it is.",
  full: "This browser's storage is full.",
  blocked: "This browser has blocked storage for the book.",
};

export function describe(trouble: store.Trouble): string {
  return `${CAUSES[trouble]} New work is not being saved: export it before you leave the page.`;
}

/** Tell the reader when their work is not being saved. A dismissed notice returns with new work. */
export function mountNotice(): void {
  const message = make("p");
  const actions = make(
    "div",
    { className: "button-row" },
    button("Export", exportData, "primary"),
    button("Dismiss", () => notice.remove()),
    make("a", { href: DATA_PAGE, target: "_blank" }, "What to do"),
  );
  const notice = make("div", { className: "storage-notice", role: "alert" }, message, actions);
  let announced: { trouble?: store.Trouble; unsaved?: number } = {};
  store.watch(() => {
    const { trouble, unsaved } = store;
    if (trouble && trouble !== announced.trouble) message.textContent = describe(trouble);
    const isNews = trouble !== announced.trouble || unsaved > (announced.unsaved ?? 0);
    announced = { trouble, unsaved };
    if (!trouble) notice.remove();
    else if (isNews && !notice.isConnected) document.body.append(notice);
  });
}
