type Tags = HTMLElementTagNameMap;

/** Make an element. String children become text, never markup. */
export function make<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(
  label: string,
  onclick: (tap: MouseEvent) => void,
  kind = "",
): HTMLButtonElement {
  return make("button", { type: "button", className: `book-button ${kind}`, onclick }, label);
}

/** A button that opens the file chooser, and the hidden input that it needs. */
export function filePicker(label: string, accept: string, use: (file: File) => void) {
  const input = make("input", { type: "file", accept, hidden: true });
  input.onchange = () => {
    const file = input.files?.[0];
    if (file) use(file);
    input.value = ""; // So that the same file can be chosen again.
  };
  return [button(label, () => input.click()), input] as const;
}

export function all<Found extends HTMLElement>(selector: string, within: ParentNode = document) {
  return [...within.querySelectorAll<Found>(selector)];
}

/** Find an element that the build always writes. */
export function one<Found extends HTMLElement>(selector: string, within: ParentNode): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** A place for a short note at the end of a device's title. */
export function titleNote(device: HTMLElement): HTMLElement {
  return one(".device-title", device).appendChild(make("span", { className: "device-note" }));
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
