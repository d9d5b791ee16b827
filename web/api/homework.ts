import { Trap } from "../bridge/bridge.ts";
import type { Call } from "../bridge/calls.ts";
import { matrix } from "../bridge/numbers.ts";
import type { QuestionStatus } from "../bridge/types.ts";
import { runAtOnce, runInSlices, type Watcher, type Work } from "../bridge/work.ts";
import { messageOf } from "../element/dom.ts";
import { taskOf } from "../element/exercise/task.ts";
import { pictureOptions, type DataOption, type PictureOptions } from "./figure.ts";
import { HeldFigure, inTurn, readLink, refuseNotices, type FigureLink } from "./held-figure.ts";

export interface MarkOptions extends DataOption, Watcher {
  /** The link that the class was given. The goal, and what may be changed, come from this alone. */
  task: string;
  /** The links that they handed in. */
  links: readonly string[];
}

export interface Mark {
  /** The ID in the link, or "". */
  student: string;
  passed: boolean;
  /** Why, in whole sentences. */
  reason: string;
}

export interface ReviewedLink extends Mark {
  /** False for a link that is damaged, or is no link to a figure. */
  readable: boolean;
  /** How they left the controls. */
  answer: string;
  /** The position of the first link with the same ID or, where there is no ID, the same answer: its own, if it is that. */
  original: number;
}

export interface Review {
  /** The task's figure, by name and by title. */
  figure: string;
  title: string;
  question: string;
  goal: string;
  personal: boolean;
  /** The labels of the controls that students may use, and of those among them that are folded under More. */
  controls: string[];
  foldedControls: string[];
  marks: ReviewedLink[];
  /** The class's answers or guesses in one drawing, or "" if there are none. */
  toSVG(options?: PictureOptions): string;
}

export interface HomeworkCalls {
  /** One mark for each link, in order. A bad task rejects; a bad link only fails to pass. */
  mark(options: MarkOptions): Promise<Mark[]>;
  /** The same, with all else that mark.html shows. */
  review(options: MarkOptions): Promise<Review>;
}

type Verdict = Pick<ReviewedLink, "passed" | "reason" | "answer">;

/** A kind of task. It keeps what it has judged, to draw. */
interface Marker {
  judge(link: FigureLink, student: string): Work<Verdict>;
  toSVG(options?: PictureOptions): string;
}

const failure = (reason: string): Verdict => ({ passed: false, reason, answer: "" });

function goalMarker(call: Call, held: HeldFigure): Marker {
  const task = { ...taskOf(held.link.attributes), start: held.link.settings };
  const answers: number[][] = [];
  return {
    *judge({ settings }, student) {
      const breach = call("homework.handIn", { id: held.id, ...task, settings, student });
      if (breach) return failure(breach);
      yield* held.work();
      const { passed, reason, answer, values } = call("homework.judge", { id: held.id, ...task, student });
      answers.push([Number(passed), ...values]);
      return { passed, reason, answer };
    },
    toSVG: (look) =>
      answers.length === 0
        ? ""
        : call("homework.picture", {
            id: held.settledId,
            ...task,
            ...pictureOptions(held, look),
            answers: matrix("answers", answers),
          }),
  };
}

/** The task's own question is put again, with each student's guess. */
function guessMarker(call: Call, held: HeldFigure, { form, options, label }: QuestionStatus): Marker {
  const { attributes } = held.link;
  const guesses: [passed: boolean, guessed: string][] = [];
  function* answer(guessed: string, student: string): Work {
    refuseNotices(call("homework.take", { id: held.id, attributes: { student } }));
    refuseNotices(call("figure.ask", { id: held.id, attributes: { ...attributes, guessed } }));
    call("figure.reveal", { id: held.id });
    yield* held.work();
  }
  return {
    *judge({ attributes: { guessed } }, student) {
      const { personal } = taskOf(attributes);
      if (!guessed?.trim()) return failure("This link holds no guess.");
      if (personal && !student) return failure("The task asks for a student ID, and there is none.");
      yield* answer(guessed, personal ? student : "");
      const { right = true, verdict = "" } = call("figure.view", { id: held.id }).question ?? {};
      guesses.push([right, guessed]);
      return {
        passed: right,
        reason: form === "sketch" ? "This link holds a sketch, and any sketch passes." : verdict,
        answer: "",
      };
    },
    toSVG(look) {
      const [first] = guesses;
      if (!first) return "";
      if (form === "sketch") runAtOnce(answer(first[1], ""));
      const view = { id: held.id, ...pictureOptions(held, look) };
      if (form === "sketch") return call("figure.svg", { ...view, guesses: guesses.map(([, guessed]) => guessed) });
      const answers = guesses.map(([passed, guessed]) => [
        Number(passed),
        Number(guessed) - (form === "options" ? 1 : 0),
      ]);
      return call("homework.picture", { ...view, options, label, answers: matrix("answers", answers) });
    },
  };
}

function* markAll(call: Call, figure: string, marker: Marker, links: readonly string[], marks: ReviewedLink[]): Work {
  const originals = new Map<number | string, number>();
  for (const [index, text] of links.entries()) {
    let student = "";
    let original = index;
    try {
      const link = readLink(call, text, figure);
      student = link.attributes.student?.trim() ?? "";
      const identity = student
        ? call("homework.seed", { student })
        : `${link.figure} ${link.settings} ${link.attributes.guessed}`;
      original = originals.get(identity) ?? index;
      originals.set(identity, original);
      refuseNotices(link);
      let verdict = failure(
        `This link is to the figure “${link.figure.slice(0, 60)}”, and the task is on “${figure}”.`,
      );
      if (link.figure === figure) {
        const work = marker.judge(link, student);
        let step;
        while (!(step = work.next()).done) yield (index + step.value) / links.length;
        verdict = step.value;
      }
      marks.push({ student, ...verdict, readable: true, original });
    } catch (error) {
      if (error instanceof Trap) throw error;
      marks.push({ student, ...failure(messageOf(error)), readable: false, original });
    }
    yield (index + 1) / links.length;
  }
}

async function review(call: Call, options: MarkOptions): Promise<Review> {
  if (typeof options?.task !== "string") throw new Error("task must be the link that the class was given, as text");
  if (!Array.isArray(options.links)) throw new Error("links must be an array of links");
  const held = await HeldFigure.open(call, options.task, options.data);
  const { figure, attributes } = held.link;
  const task = taskOf(attributes);
  const { question } = call("figure.view", { id: held.id });
  if (!task.goal && (!question || question.form === "text" || question.form === "reveal")) {
    throw new Error("The task has no goal, and no question to guess. Set one in Share, and use the link that it gives");
  }
  const { main, folded } = task.goal ? call("homework.controls", { id: held.id, ...task }) : { main: [], folded: [] };
  const marker = task.goal ? goalMarker(call, held) : guessMarker(call, held, question as QuestionStatus);
  const marks: ReviewedLink[] = [];
  await runInSlices(markAll(call, figure, marker, options.links, marks), options);
  return {
    figure,
    title: call("definition", { name: figure }).title,
    question: question?.ask ?? "",
    goal: task.goal,
    personal: task.personal,
    controls: [...main, ...folded].map(([, label]) => label),
    foldedControls: folded.map(([, label]) => label),
    marks,
    toSVG: marker.toSVG,
  };
}

export function homeworkCalls(call: Call): HomeworkCalls {
  const reviewInTurn = (options: MarkOptions): Promise<Review> => inTurn(() => review(call, options));
  return {
    review: reviewInTurn,
    mark: async (options) =>
      (await reviewInTurn(options)).marks.map(({ student, passed, reason }) => ({ student, passed, reason })),
  };
}
