export interface Lesson {
  url: string;
  title: string;
  blocks: string[];
  blockNames: string[];
  cards: string[];
  exercises: string[];
  exerciseNames: string[];
  quizzes: string[];
}

export interface Book {
  python: { pyodide: string; archives: string[]; wheels: Record<string, string[]> };
  pages: Lesson[];
}

const ROOT = new URL("../../", import.meta.url).href;

/** Resolve an address that is relative to the site's root. */
export function address(path: string): string {
  return new URL(path, ROOT).href;
}

export const REVIEW_PAGE = address("practice/review/");
export const DATA_PAGE = address("practice/your-data/");

/** Fetch JSON once. A failure is forgotten, so that the next call tries again. */
export function lazyJson<Content>(url: string, init?: RequestInit): () => Promise<Content> {
  let content: Promise<Content> | undefined;
  return () => {
    content ??= fetch(url, init)
      .then((response) => (response.ok ? response.json() : Promise.reject(response.status)))
      .catch(() => {
        content = undefined;
        throw new Error("The download failed. Check your connection and try again.");
      });
    return content;
  };
}

// It names files that change with each build, so a cached copy must be checked.
export const loadBook = lazyJson<Book>(address("assets/book.json"), { cache: "no-cache" });
