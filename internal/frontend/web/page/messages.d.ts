// The messages between the page and its board. internal/frontend/web/tab/messages.go has the same types.

import type { Replay, TaskAnswers, TaskQuestion } from "./task.js";

export type Board = "" | "v1" | "v2";
export type Button = "a" | "b" | "ab" | "logo" | "pin0" | "pin1" | "pin2" | `part${number}`;

/** A file's data is in base64. */
export interface SentFile { name: string; data: string }
export interface Source { name: string; text: string }

/** A program: an original, edits that take the place of its source, or both. */
export interface Named { name?: string; game?: string; served?: boolean; place?: string; files?: SentFile[]; edits?: Source[] | null }

/** What is asked about a program, with the board left as it is. */
export type Question = Named & (
  | { type: "read" | "python" }
  | { type: "build"; format: string }
  | { type: "usb"; boardId: number }
  | { type: "check"; board: string }
  | { type: "complete"; file: string; caret: number; board: string }
  | TaskQuestion
);

export interface Answers extends TaskAnswers {
  read: Read;
  python: string;
  build: Download;
  usb: { board: Board; hex: string; hasRepl: boolean };
  check: Finding[];
  complete: Completion[];
}

export interface Finding { file: string; line: number; column: number; length: number; message: string }
export interface Completion { name: string; signature: string; help: string }
export interface Read { name: string; sources: Source[]; revision: string; readOnly: string; leftOut: string[] }
export interface Download extends SentFile { note: string }
export interface Served { kind: "game" | "served"; name: string; place: string }
export interface Example { title: string; summary: string; text: string; file: string; boards: number; isLesson: boolean }

export interface Place { file: string; line: number }
export interface Follow { breakpoints: Place[]; atFirstLine: boolean }
export interface Followed { noLines: string; needsBoard: boolean; moved: (Place & { to: number })[] }
export type Move = { to: "over" | "into" | "out" | "back" | "breakpoint" | "slowly" } | { to: "change"; scope: Scope; name: string };
export interface Variable { name: string; value: string; image?: string; changed: boolean }
export interface Scope extends Place { function: string; depth: number; variables: Variable[] }
export interface Stack { state: "playing" | "slow" | "paused" | "breakpoint" | "raising" | "failed"; arrived: boolean; scopes: Scope[]; neverRan: Place[] }

export interface Shape { x: number; y: number; width: number; height: number; radius: number; colour: number; lamp?: number; turns?: boolean; pivot?: number }
export interface WiredPart { pin: number; place: number; name: string; control: "" | "press" | "turn"; key: string; drawing: { width: number; shapes: Shape[] } }
export interface PartLook { lights: string; turn: number; words: string; level: number }
export interface Data { of: string; columns: string[]; rows: string[][]; total: number; files: { name: string; size: number }[] }
export interface Stretch { at: number; data: string }
export interface Wants { sound: boolean; data: string }

export interface SentSeat { program: number; x: number; y: number }
export interface Glance { frame: string; pressed: string[]; text: string; board: Board; failed: boolean; group: number; x: number; y: number }
export interface Packet { ms: number; from: number; says: string; group: number; onAir: boolean; fate: string; unheard: boolean; heardBy: number[]; lostBy: number[] }

export type Request =
  | (Question & { asked: number })
  | ({ type: "open"; id: number; board: string; seed: number; another: boolean; wait: boolean; saved: Record<string, number>; follow: Follow | null; replay?: Replay; others: Named[]; seats: SentSeat[]; chosen: number } & Named)
  | { type: "choose"; id: number; chosen: number; follow: Follow | null }
  | { type: "place"; on: number; x: number; y: number }
  | { type: "follow"; id: number; follow: Follow | null }
  | { type: "move"; move: Move }
  | { type: "down" | "up"; button: string; on?: number }
  | { type: "shake"; on?: number }
  | { type: "tilt"; x: number; y: number; z: number }
  | { type: "light" | "temperature" | "sound" | "heading" | "magnet"; value: number }
  | { type: "turn"; pin: number; value: number }
  | { type: "wire"; wiring: Record<number, string> }
  | { type: "want"; wants: Wants }
  | { type: "type" | "gesture" | "packet" | "join"; text: string }
  | { type: "stored"; id: number; saved: Record<string, number> }
  | { type: "speed"; speed: number }
  | { type: "seek"; ms: number }
  | { type: "export"; format: string; name?: string; file?: string }
  | { type: "firmware"; data: string }
  | { type: "heard"; data: string | null }
  | { type: "calibrate" | "pause" | "resume" | "step" | "cancel" };

export interface Game {
  name: string;
  title: string;
  tagline: string;
  howTo: string;
  rules: string[];
  preview: string;
  colours: { bright: string; deep: string };
  hasScore: boolean;
  isFormer: boolean;
}

export interface Problem { text: string; values?: string; hint?: string; file?: string; line?: number; needsFirmware?: boolean }
export interface Saved { id: number; numbers: Record<string, number> | null; over: Record<string, number> | null; always: boolean }
export interface Reading { label: string; value: number; brief: string; canBuy: boolean }
export interface Firmware extends SentFile { board: Board }

export interface Opened {
  id: number;
  chosen: number;
  game: Game | null;
  board: Board;
  runtime: string;
  speed: number;
  problems: Problem[];
}

export interface View {
  frame: string;
  picture: string;
  pressed: string[];
  tone: number;
  texts: string[];
  past: boolean;
  best: number;
  notices: string[];
  error: Problem | null;
  finished: boolean;
  readout: Reading[] | null;
  found: string[] | null;
  senses: Record<string, number>;
  feelsForTouch: boolean;
  hasLog: boolean;
  usesRadio: boolean;
}

export interface Clock { ms: number; end: number; paused: boolean; rewound: boolean; waiting: boolean; walking: boolean; searching: boolean; replaying: boolean; speed: number; reached: number; sampled: boolean }

export interface Replies {
  hello: { games: Game[]; examples: Example[]; served: Served[]; maxBoards: number; maxBytes: number; parts: string[]; pins: number[]; gestures: string[] };
  opened: Opened;
  refused: { request: string; id: number; problem: Problem };
  changed: null;
  view: View;
  boards: Glance[];
  packets: { first: number; packets: Packet[]; areNew: boolean };
  room: { name: string; others: number; trouble: string };
  clock: Clock;
  sought: null;
  followed: Followed;
  stack: Stack;
  serial: { lines: string[] };
  heap: { live: number; size: number };
  heard: { lines: string[] };
  tones: { ms: number; hz: number }[];
  samples: Stretch[];
  wired: WiredPart[];
  looks: PartLook[];
  data: Data;
  saved: Saved;
  note: string;
  answer: { asked: number; value: unknown; problem?: Problem };
  filming: number;
  download: Download;
  firmware: Firmware[];

  /** Not from the board: the link says that it has gone. */
  lost: null;
}
