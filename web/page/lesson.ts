// index.html: the address follows the figures and the reader's place, and links open what they name.
import type { Controller } from "../element/controller.ts";
import { framed } from "../element/dom.ts";
import { controllerOf } from "../element/element.ts";
import { Engine } from "../element/engine.ts";
import { lessonFigures, lessonFragment } from "../element/links.ts";
import { Notice } from "../element/notice.ts";
import type { ReadLink } from "../bridge/types.ts";
import { Address, newEntry, savedEntry, type AddressedFigure, type Entry } from "./address.ts";
import { Card, withoutQuestion, type Progress } from "./card.ts";
import { watchAids } from "./lesson-aids.ts";
import { prepareForPrint } from "./lesson-print.ts";
import { giveFocus, presentPlace, returnTo, sections, watchScrolling, type Place } from "./place.ts";

/** What the lesson keeps in its entry of the history. */
interface Reading {
  /** By each card's prefix. */
  progress: Record<string, Progress>;
  /** Whether each of `folds()` is open. */
  open: boolean[];
  place: Place;
}

const readingIn = (entry: Entry | undefined): Reading | undefined => entry?.page as Reading | undefined;
const folds = (): HTMLDetailsElement[] => [...document.querySelectorAll<HTMLDetailsElement>(".fold, .takeaway")];

const figuresOf = (cards: Card[]): Controller[] => cards.map(({ figure }) => figure);

/** Changes figures as a link says, and returns those that it changed. */
type Apply = (link: ReadLink) => Promise<AddressedFigure[]>;

/** Whether the reader has reloaded the page or come back to it, so that the browser will restore their place. */
function returning(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "reload" || arrival?.type === "back_forward";
}

class Lesson {
  readonly #cards: Card[];
  /** Those that a link can name. A test is the reader's own. */
  readonly #linked: Card[];
  readonly #notice = new Notice();
  readonly #address: Address;
  #section = "";

  constructor(hosts: Element[]) {
    const save = (): void => void this.#address.writeSoon();
    this.#cards = hosts.map((host) => new Card(controllerOf(host), save));
    this.#linked = this.#cards.filter(({ isTest }) => !isTest);
    lessonFigures.push(...figuresOf(this.#linked));
    this.#address = new Address(
      figuresOf(this.#cards),
      () => lessonFragment(lessonFigures, this.#section),
      () => this.#reading(),
    );
    this.#address.watch((saved) => this.#arrive(saved));
    for (const host of hosts) host.addEventListener("change", () => this.#moveTo(host.id));
    for (const fold of folds()) fold.addEventListener("toggle", save);
    watchScrolling(save);
    document.body.append(this.#notice.element);
    document.addEventListener("click", (event) => this.#follow(event));
    this.#watchPlace();
  }

  start(): void {
    const entry = savedEntry() ?? newEntry(location.hash);
    // At once, so that the page is as long as it was when the browser restores the reader's place.
    for (const [index, fold] of folds().entries()) fold.open = readingIn(entry)?.open[index] ?? fold.open;
    // After a reload the entry knows the reader's place better than `section` does.
    this.#open(location.hash, !returning(), async (link) => {
      const changed = await this.#replace(link, entry);
      for (const { model } of changed) model.clearHistory();
      const place = readingIn(entry)?.place;
      if (place && returning() && !framed()) returnTo(place);
      return changed;
    });
  }

  #reading(): Reading {
    return {
      progress: Object.fromEntries(this.#cards.map(({ prefix, progress }) => [prefix, progress])),
      open: folds().map(({ open }) => open),
      place: presentPlace(),
    };
  }

  async #read(fragment: string): Promise<ReadLink> {
    const prefixes = this.#linked.map(({ prefix }) => prefix);
    return (await Engine.start()).call("link.read", { fragment, lesson: true, prefixes });
  }

  /** Reads a link, has `apply` change the figures, and takes the link's place as the reader's. */
  #open(fragment: string, scroll: boolean, apply: Apply): void {
    const opened = this.#address.open(async () => {
      const link = await this.#read(fragment);
      this.#notice.show(link.notices);
      const place = document.getElementById(link.section) ?? this.#namedIn(link)[0]?.figure.host;
      this.#section = place?.id ?? "";
      if (scroll) for (const { figure } of this.#namedIn(link)) unfold(figure.host);
      if (place && scroll) goTo(place);
      return apply(link);
    });
    void opened.then(() => this.#address.writeSoon());
  }

  #namedIn(link: ReadLink): Card[] {
    return Object.keys(link.figures).flatMap((name) => this.#linked.filter(({ prefix }) => prefix === name));
  }

  /** The card whose figure or heading a link lands on. One to the section itself, `#ask-…`, keeps its questions. */
  #landedOn({ section }: ReadLink): Card | undefined {
    return this.#linked.find(({ prefix }) => section === prefix || section === `figure-${prefix}`);
  }

  /** Changes the figures that the link names. The others stay as they are. */
  async #change(link: ReadLink): Promise<AddressedFigure[]> {
    const named = this.#namedIn(link);
    for (const card of named) {
      const settings = card.fromLink(link.figures[card.prefix] ?? "");
      await card.show(withoutQuestion(card.progress), () => card.figure.history.load({ settings }));
      card.markGiven(false);
      card.figure.speak();
    }
    return figuresOf(named);
  }

  /** Gives every figure the question and the state that the link and its entry hold for it. */
  async #replace(link: ReadLink, entry: Entry): Promise<AddressedFigure[]> {
    this.#address.entry = entry;
    const first = await this.#read(entry.opened);
    const isSet = ({ prefix }: Card): boolean => prefix in link.figures || prefix in entry.tables;
    const restoring = this.#cards.map(async (card) => {
      const settingsIn = ({ figures: { [card.prefix]: settings } }: ReadLink): string | undefined =>
        settings && card.fromLink(settings);
      const whole = isSet(card) || card === this.#landedOn(link);
      const fresh = whole ? withoutQuestion(card.progress) : card.progress;
      card.opened = settingsIn(first);
      await card.show(readingIn(entry)?.progress[card.prefix] ?? fresh, () =>
        this.#address.restore(card.figure, settingsIn(link) ?? card.settings),
      );
      card.markGiven(!isSet(card));
    });
    await Promise.all(restoring);
    return figuresOf(this.#cards.filter(isSet));
  }

  /** After Back or Forward there is a `saved` entry, and the browser restores the reader's place. */
  #arrive(saved: Entry | undefined): void {
    const { hash } = location;
    this.#open(hash, !saved, async (link) => {
      const onlyPlace = saved ? saved.stateId === this.#address.entry.stateId : this.#namedIn(link).length === 0;
      if (!onlyPlace) return this.#replace(link, saved ?? newEntry(hash));
      if (!saved) await this.#landedOn(link)?.showWhole();
      return [];
    });
  }

  /** Left to the browser, a link within the page would replace the address, and with it the other figures' state. */
  #follow(event: MouseEvent): void {
    const fragment = (event.target as Element).closest("a")?.getAttribute("href");
    if (!fragment?.startsWith("#") || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // A frame's entries would go into its host's history.
    if (!framed()) this.#address.push();
    const anchor = document.getElementById(fragment.slice(1));
    if (anchor) {
      goTo(anchor);
      return this.#moveTo(anchor.id);
    }
    this.#address.entry = newEntry(this.#address.entry.opened);
    this.#open(fragment, true, (link) => this.#change(link));
  }

  /** Notes the reader's place, unless it is a link being opened that moved them. */
  #moveTo(id: string): void {
    if (this.#address.opening) return;
    this.#section = id;
    void this.#address.writeSoon();
  }

  /** Marks the section being read in the table of contents. */
  #watchPlace(): void {
    const observer = new IntersectionObserver(
      (entries) => {
        const current = entries.findLast((entry) => entry.isIntersecting)?.target;
        if (!current) return;
        const id = current.querySelector("h2")?.id ?? "";
        for (const link of document.querySelectorAll("nav a")) {
          link.ariaCurrent = link.getAttribute("href") === `#${id}` ? "location" : null;
        }
        if (!current.contains(document.getElementById(this.#section))) this.#moveTo(id);
      },
      { rootMargin: "-25% 0px -74% 0px" },
    );
    for (const section of sections()) observer.observe(section);
  }
}

function unfold(place: HTMLElement): void {
  const fold = place.closest("section")?.querySelector<HTMLDetailsElement>(".fold");
  if (fold) fold.open = true;
}

function goTo(place: HTMLElement): void {
  unfold(place);
  place.scrollIntoView();
  giveFocus(place);
}

export function runLesson(): void {
  const hosts = [...document.querySelectorAll("reglab-figure")];
  // First, so that a click on a term explains it and does not follow its link.
  watchAids();
  new Lesson(hosts).start();
  prepareForPrint(hosts.map(controllerOf));
}
