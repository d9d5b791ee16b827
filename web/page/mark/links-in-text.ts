// Finds links to figures in what a student typed and a course site then stored: prose, HTML or Markdown.

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " };
const TAG = /<\/?[a-z][a-z\d:]*(?:\s[^<>]*)?\/?>/gi;
/** The "#" of a link and the keys after it, or those keys alone: one names a figure, as embed.html or the lesson does. */
const NAMES_FIGURE = /(?:^|[#&])figure=|#(?:[^#]*&)?[a-z][\w-]*\.\w+=/;

function withoutEntities(text: string): string {
  return text.replace(/&(?:amp;)*(?:([a-z]+)|#(\d{1,5})|#x([\da-f]{1,4}));/gi, (whole, name, decimal, hex) =>
    name ? (ENTITIES[name] ?? whole) : String.fromCharCode(decimal ? Number(decimal) : parseInt(hex, 16)),
  );
}

/** Mail scanners and search engines wrap an address in one of their own. */
function unwrapped(word: string): string {
  const query = word.includes("#") ? "" : (word.split("?")[1] ?? "");
  return [...new URLSearchParams(query).values()].find((value) => NAMES_FIGURE.test(value)) ?? word;
}

/** Without the words and punctuation that touch it. */
function trimmed(word: string): string {
  const start = word.split("#")[0]?.search(/(?:https?|file):\/\//) ?? 0;
  return word
    .slice(Math.max(0, start))
    .replace(/^[([<'‘]+/, "")
    .replace(/(&end=1)(?!&).*/, "$1")
    .replace(/(?<![.,;:!?)\]>'’])[.,;:!?)\]>'’]+$/, "");
}

function linksAmong(text: string): string[] {
  const words = withoutEntities(text).split(/[\s"“”\u200b]+|\]\(/);
  return words
    .map(trimmed)
    .map(unwrapped)
    .filter((word) => NAMES_FIGURE.test(word));
}

/** What follows the "#", which alone says what a link shows. */
export function fragmentOf(link: string): string {
  return link.slice(link.indexOf("#") + 1);
}

/** Each link once, in order. */
export function linksIn(text: string): string[] {
  if (!text.includes("=")) return [];
  // An anchor's text may be cut short, so its address stands for it.
  const plain = text
    .replace(/<a\s[^<>]*?href=(["'])(.*?)\1[^<>]*>.*?<\/a>/gis, (whole, _, address: string) =>
      linksAmong(address).length > 0 ? ` ${address} ` : whole,
    )
    .replace(/<wbr\s*\/?>/gi, "")
    .replace(TAG, " ");
  return [...new Map(linksAmong(plain).map((link) => [fragmentOf(link), link])).values()];
}
