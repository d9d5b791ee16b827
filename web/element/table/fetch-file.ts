// Fetches a file of the page's own site, and of no other. Each error says what to mend.

/** kMaxTableBytes in src/core/table/table.h. A larger file is not downloaded only to be refused. */
const MOST_BYTES = 100 * 2 ** 20;

const INSTEAD = "You can also drop the file on the figure.";

function resolved(data: string): URL | undefined {
  try {
    return new URL(data, document.baseURI);
  } catch {
    return undefined;
  }
}

/** The whole address of a file that `data` names. Throws unless this page may ask for it. */
export function addressOf(data: string): string {
  if (location.protocol === "file:") {
    throw new Error(`A page opened from a disk cannot load “${data}”. Open it from a web server. ${INSTEAD}`);
  }
  if (origin === "null") {
    throw new Error(`This frame's sandbox forbids loading “${data}”. Add allow-same-origin to it. ${INSTEAD}`);
  }
  const url = resolved(data);
  if (url?.origin !== origin) {
    throw new Error(
      `“${data}” is not on this site, so it was not loaded. Copy the file to ${origin}, and name it there.`,
    );
  }
  url.hash = "";
  return url.href;
}

async function request(address: string, name: string, signal: AbortSignal): Promise<Response> {
  // In this mode the browser itself refuses to follow a redirect to another site.
  const options = { mode: "same-origin", cache: "no-cache", signal } as const;
  try {
    return await fetch(address, options);
  } catch (cause) {
    // A failed request never says why, but a redirect that is not followed can be seen.
    const again = await fetch(address, { ...options, redirect: "manual" }).catch(() => undefined);
    throw new Error(
      again?.type === "opaqueredirect"
        ? `“${name}” redirects to another site, so it was not loaded. Put the file itself on this site. ${INSTEAD}`
        : `The request for “${name}” was blocked, or there is no connection. If this site has a content security policy, it must allow connect-src 'self'. ${INSTEAD}`,
      { cause },
    );
  }
}

function refusalOf({ status }: Response, name: string): string {
  if (status === 404 || status === 410) {
    return `The file “${name}” was not found. Put it there, or correct the path in data. ${INSTEAD}`;
  }
  if (status === 401 || status === 403) {
    return `This site forbids reading “${name}” (error ${status}). Sign in, or make the file public. ${INSTEAD}`;
  }
  return `This site could not send “${name}” (error ${status}). Reload the page to try again. ${INSTEAD}`;
}

/** `address` comes from `addressOf`. */
export async function fetchFile(address: string, signal: AbortSignal): Promise<Blob> {
  const name = new URL(address).pathname;
  const response = await request(address, name, signal);
  if (!response.ok) throw new Error(refusalOf(response, name));

  const declared = Number(response.headers.get("Content-Length"));
  const reader = response.body?.getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0, part; (part = (await reader?.read())?.value); parts.push(part)) {
    size += part.length;
    if (Math.max(size, declared) <= MOST_BYTES) continue;
    await reader?.cancel();
    throw new Error(`The file “${name}” is larger than 100 MB, which is the limit. Use fewer rows or columns.`);
  }
  const file = new Blob(parts);
  if (response.headers.get("Content-Type")?.includes("html") && /^\s*</.test(await file.slice(0, 1024).text())) {
    throw new Error(
      `This site answered with a web page instead of “${name}”. Sign in, or give data the address of the file itself and not of a preview. ${INSTEAD}`,
    );
  }
  return file;
}
