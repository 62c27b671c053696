import { button, make } from "../dom";
import type { Caller } from "../python/client";
import type { Progress } from "../python/protocol";

/** The line beside a block's buttons that says what is happening. */
export class Status {
  private readonly bar = make("progress", { hidden: true, ariaLabel: "Python is working" });
  private readonly words = make("span", { role: "status" });
  // Outside the live region, which would read out every change.
  private readonly extra = make("span");
  readonly element = make("div", { className: "status" }, this.bar, this.words, this.extra);

  say(words: string, extra: Node | string = ""): void {
    if (this.words.textContent !== words) this.words.textContent = words;
    this.extra.replaceChildren(extra);
    this.bar.hidden = true;
    this.element.classList.remove("failed");
  }

  progress({ doing, bytes }: Progress): void {
    this.say(`${doing}…`, bytes ? `${(bytes / 1e6).toFixed(1)} MB` : "");
    this.bar.hidden = false;
  }

  waitFor({ name, reveal, stop }: Caller): void {
    const choices = [button("Show it", reveal, "quiet"), button("Stop it", stop, "quiet")];
    this.say(`Waiting for ${name}, which is still running.`, make("span", {}, ...choices));
  }

  fail(words: string, extra?: Node): void {
    this.say(words, extra);
    this.element.classList.add("failed");
  }
}
