// The questions about an assignment, and their answers. tab/task.go and tab/author.go have the same types.

import type { Board, Finding, SentFile, Source } from "./messages.js";

/** The name of a ready-made assignment, or else an assignment's file and then its partner's. */
export interface Task { name: string; files?: Source[] | null }

export type TaskQuestion =
  | { type: "lessons" | "readTask" | "played" }
  | { type: "brief" | "heading" | "blankCheck" | "mark" | "draft" | "testChecks"; task: Task }
  | { type: "handIn"; task: Task; period: string; lastName: string }
  | { type: "expect"; task: Task; script: string; moments: number[]; board: string };

export interface TaskAnswers {
  lessons: Brief[];
  readTask: Brief;
  brief: Brief;
  mark: Marks;
  handIn: { files: SentFile[]; zip: SentFile; notes: string[] | null };
  heading: string;
  played: string;
  blankCheck: Addition;
  draft: Addition;
  expect: Addition;
  testChecks: { model: Marks; summary: string; missed: Fault[] };
}

export interface Criterion { says: string; points: number; bonus: boolean; byEye: boolean }

export interface Brief {
  task: Task;
  title: string;
  summary: string;
  text: string;
  checks: Criterion[];
  outOf: number;
  partner: Source[] | null;
  file: string;
  mistakes: Finding[];
}

export interface Replay { script: string; until: number; board: Board }
export interface Result { verdict: "pass" | "fail" | "unknown"; note: string; hint: string; file: string; line: number; replay: Replay | null }
export interface Marks { results: Result[]; points: number; bonus: number }
export interface Addition { text: string; says: string[] }
export interface Fault { line: number; was: string; now: string }
export interface Progress { done: number; of: number }
