// The lesson's contents list, and the note that explains a term where it stands.
import { make } from "../element/dom.ts";

/** The least gap between a note and the window's edge. */
const MARGIN = 12;

/** Both close on Escape, and on a click anywhere else. */
export function watchAids(): void {
  const contents = document.querySelector("nav details") as HTMLDetailsElement;
  const note = make("span", { className: "term-note", role: "status" });
  let explained: HTMLElement | null = null;

  const explain = (term: HTMLAnchorElement | null): void => {
    if (explained) explained.ariaExpanded = "false";
    explained = term;
    note.remove();
    if (!term) return;
    term.ariaExpanded = "true";
    note.replaceChildren();
    term.after(note);
    const word = term.getBoundingClientRect();
    const left = Math.min(word.left, document.documentElement.clientWidth - note.offsetWidth - MARGIN);
    note.style.left = `${scrollX + Math.max(MARGIN, left)}px`;
    const [title, meaning] = document.getElementById(term.hash.slice(1))?.cloneNode(true).childNodes ?? [];
    note.append(make("strong", {}, `${title?.textContent}. `), ...(meaning?.childNodes ?? []), " ");
    note.append(make("a", { href: term.hash }, "Glossary"));
    note.scrollIntoView({ block: "nearest" });
  };

  contents.ontoggle = () => contents.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  const beneath = new Set<Element>();
  const corner = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) beneath[isIntersecting ? "add" : "delete"](target);
      contents.classList.toggle("over-figure", beneath.size > 0);
    },
    { rootMargin: "-92% 0px 0px" },
  );
  for (const figure of document.querySelectorAll("reglab-figure")) corner.observe(figure);

  document.addEventListener("click", (event) => {
    const target = event.target as Element;
    const term = target.closest<HTMLAnchorElement>("a.term");
    if (!target.closest("nav summary")) contents.open = false;
    if (term) event.preventDefault();
    if (target.closest("a") || !note.contains(target)) explain(term === explained ? null : term);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (contents.contains(document.activeElement)) contents.querySelector("summary")?.focus();
    if (note.contains(document.activeElement)) explained?.focus();
    contents.open = false;
    explain(null);
  });
}
