import { one } from "../dom";
import { Uploads } from "./upload";
import { Workbench } from "./workbench";

export function mountBlock(block: HTMLElement): void {
  const output = one("[data-output]", block);
  new Workbench({
    listing: one(".highlight", block),
    output,
    key: block.dataset.runnable ?? "",
    verb: "Run",
    uploads: block.hasAttribute("data-upload") ? new Uploads(output) : undefined,
  });
}
