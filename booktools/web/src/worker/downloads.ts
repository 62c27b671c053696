/**
 * Watch every download of this worker. Pyodide reports no progress, and after a failed download
 * it carries on or waits forever.
 */
export function watchDownloads(received: (bytes: number) => void, failed: () => void): void {
  const plainFetch = fetch;
  globalThis.fetch = (...request) => {
    const response = plainFetch(...request);
    response.then((arrived) => measure(arrived.clone(), received)).catch(failed);
    return response;
  };
}

async function measure(response: Response, received: (bytes: number) => void): Promise<void> {
  if (!response.ok) throw new Error(response.statusText);
  await response.body?.pipeTo(new WritableStream({ write: (chunk) => received(chunk.length) }));
}
