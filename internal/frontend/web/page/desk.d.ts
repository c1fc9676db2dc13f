// What the desk keeps, and its messages to and from a clerk. internal/frontend/web/desk has the same types.

import type { Class, Decision, Evidence, Listing as Code } from "../../../classroom/report/drawing/types.js";
import type { Firmware, SentFile } from "./messages.js";
import type { Replay } from "./task.js";

export type { Class, Decision, Keeper, Opening, Pupil } from "../../../classroom/report/drawing/types.js";

/** A ready-made assignment by its name, or one in the first of some files. */
export interface Choice { name: string; files: SentFile[] }
export interface Lesson { name: string; title: string; example: string; files: string[]; partner: SentFile | null }

export interface Listing { entries: { path: string; sum?: string; problem?: string }[] | null }
export interface Job { work: string }
export interface Outcome { judged: unknown; code: Code[]; evidence: Evidence; files: { name: string; sum: string }[] }
export interface Drawn { class: Class; jobs: Job[]; works: string[] }

/** What a clerk remembers between requests. The roster is "" for none. */
export interface State { assignment?: Choice; edition?: string; listings?: Listing[]; roster?: string; decisions?: Decision[]; judged?: Map<string, unknown> }

export interface Answers {
  lessons: Lesson[];
  firmware: null;
  extract: Firmware[];
  roster: number;
  describe: Lesson;
  decisions: Decision[] | null;
  unpack: Listing;
  judge: Outcome;
  draw: Drawn;
  gradebook: string;
  verdicts: string;
}

/** What a clerk may want in the middle of a request. */
export interface Errands {
  load?(sum: string): Promise<Uint8Array>;
  keep?(sum: string, data: Uint8Array): Promise<void>;
  read?(piece: { given: number; offset: number; length: number }): Promise<Uint8Array>;
}

/** A file that the teacher has chosen or dropped, with its path from what was dropped. */
export interface Brought { path: string; file: File }

/** Every id but a marking's own is that of its marking, a slash and a name. */
export interface Tables {
  markings: { id: string; name: string; title: string; time: number };
  assignments: { id: string; choice: Choice; time: number };
  rosters: { id: string; file: SentFile; pupils: number };
  deliveries: { id: string; name: string; time: number; listing: Listing };
  programs: { id: string; data: Uint8Array };
  decisions: { id: string; decision: Decision };
  outcomes: { id: string } & Omit<Outcome, "evidence">;
  evidence: { id: string; evidence: Evidence };
}

/** A pupil's program and then any partner, on their way to the main page. */
export interface Handed { programs: { name: string; files: SentFile[] }[]; debug: boolean; replay?: Replay }
