// A block's saved code. Only the page that began a draft ever writes code into it, so work done
// apart is never overwritten, and a deletion removes only the code that the reader saw.
import { type ById, byId, type Data, type Draft, newId } from "./format";
import { blockOf, deletionOf } from "./version1";

type Edits = Data["edits"];

/** One distinct piece of saved code. It is current if its block shows it. */
export interface Version {
  block: string;
  code: string;
  title: string;
  at: number;
  isCurrent: boolean;
}

export function currentCode(edits: Edits, key: string): string | null {
  return latest(edits[key])?.[1].code ?? null;
}

/** All saved code, the newest first. */
export function versions(edits: Edits): Version[] {
  const found = Object.entries(edits).flatMap(([key, drafts]) =>
    Object.values(drafts).flatMap(({ code, title, at }) => {
      const block = blockOf(key);
      const isCurrent = code === currentCode(edits, block);
      return code === null ? [] : { block, code, title, at, isCurrent };
    }),
  );
  return found
    .sort((one, other) => other.at - one.at || Number(other.isCurrent) - Number(one.isCurrent))
    .filter((one) => one === found.find((it) => it.block === one.block && it.code === one.code));
}

/** The changes that make `code` a block's current code. `begun` holds the ids of this page's drafts. */
export function writing(
  edits: Edits,
  key: string,
  code: string,
  title: string,
  begun: Set<string>,
) {
  const [lastId = "", last] = latest(edits[key]) ?? [];
  const id = begun.has(lastId) ? lastId : newId();
  begun.add(id);
  // A change must outrank what it replaces, even if a clock was wrong.
  const at = Math.max(Date.now(), (last?.at ?? 0) + 1);
  return { [key]: { ...emptied(edits[key], last?.code), [id]: { at, code, title } } };
}

/** The changes that delete one version of a block's code. */
export function deleting(edits: Edits, block: string, code: string): Edits {
  const filed = Object.entries(edits).filter(([key]) => blockOf(key) === block);
  return byId(
    filed.map(([key, drafts]) => {
      const isLast = Object.values(drafts).every((draft) => [code, null].includes(draft.code));
      return [key, { ...emptied(drafts, code), ...(isLast && deletionOf(drafts)) }];
    }),
  );
}

function latest(drafts: ById<Draft> = {}): [string, Draft] | undefined {
  return Object.entries(drafts)
    .sort(([, one], [, other]) => one.at - other.at)
    .at(-1);
}

function emptied(drafts: ById<Draft> = {}, code?: string | null): ById<Draft> {
  const holders = Object.entries(drafts).filter(([, draft]) => draft.code === code);
  return byId(holders.map(([id, { at }]) => [id, { at, code: null, title: "" }]));
}
