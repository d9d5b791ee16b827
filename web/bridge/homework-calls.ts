// The types of the calls in src/api/homework/homework_calls.cpp, for calls.ts.
import type { Bulk } from "./numbers.ts";
import type { Attributes, Status, Theme } from "./types.ts";

export interface Task {
  goal: string;
  hidden: string[];
  personal: boolean;
  /** The settings from which it begins, if not the figure's present ones. */
  start?: string;
  /** Whether `start` is on the figure's present table. */
  draft?: boolean;
}

export interface Judgement {
  passed: boolean;
  /** False if they have changed what the task keeps fixed. */
  allowed: boolean;
  reason: string;
  answer: string;
  values: number[];
}

export interface HomeworkFigureCalls {
  "homework.take": [{ attributes: Attributes }, Status];
  "homework.controls": [Task, Record<"main" | "folded", [key: string, label: string][]>];
  "homework.handIn": [Task & { settings: string; student: string }, string];
  "homework.judge": [Task & { student: string; forStudent?: boolean }, Judgement];
  "homework.reach": [Task, number];
  "homework.picture": [
    (Task | { options: string[]; label: string }) & { answers: Bulk; width: number; theme: Theme; font?: boolean },
    string,
  ];
}
