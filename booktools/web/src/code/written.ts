import { all, count, make } from "../dom";
import { type FileReport, MAX_WRITTEN } from "../python/protocol";

const LIMIT = `A Run can offer ${MAX_WRITTEN.files} files and ${MAX_WRITTEN.megabytes} MB in all.`;

/** Links that download what a run wrote. */
export function offerFiles({ written, leftOut }: FileReport): HTMLElement[] {
  const items = written.map(({ name, bytes }) => {
    // With this type a browser only saves the file, even if the link is opened in a new tab.
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    const link = make("a", { href, download: name }, "Download ", make("bdi", {}, name));
    return make("li", {}, link, ` (${size(bytes.length)})`);
  });
  const parts: HTMLElement[] = items.length ? [make("ul", { className: "written" }, ...items)] : [];
  if (leftOut) {
    const words = `${LIMIT} That leaves out ${count(leftOut, "file")}.`;
    parts.push(make("p", { className: "output-warning" }, words));
  }
  return parts;
}

/** Free the memory behind the links in `output`. */
export function withdrawFiles(output: HTMLElement): void {
  for (const link of all<HTMLAnchorElement>(".written a", output)) URL.revokeObjectURL(link.href);
}

function size(bytes: number): string {
  if (bytes < 1024) return count(bytes, "byte");
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} kB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}
