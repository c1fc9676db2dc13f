// The messages between the page and its board. internal/frontend/web/tab/messages.go has the same types.

export type Board = "" | "v1" | "v2";
export type Button = "a" | "b" | "ab" | "logo";

/** A file's data is in base64. */
export interface SentFile { name: string; data: string }
export interface Source { name: string; text: string }
export interface Edits { revision: string; texts: Record<string, string> }
export interface Named { game?: string; served?: boolean; files?: SentFile[] }

export type Request =
  | ({ type: "open"; id: number; edits: Edits | null; board: string; seed: number; saved: Record<string, number> } & Named)
  | { type: "down" | "up"; button: string }
  | { type: "tilt"; x: number; y: number; z: number }
  | { type: "light" | "temperature" | "sound"; value: number }
  | { type: "type"; text: string }
  | { type: "speed"; speed: number }
  | { type: "seek"; ms: number }
  | { type: "export"; format: string }
  | { type: "firmware"; data: string }
  | { type: "shake" | "pause" | "resume" | "step" | "python" | "cancel" };

export interface Game { name: string; title: string; tagline: string; howTo: string; rules: string[]; preview: string }
export interface Problem { text: string; hint?: string; file?: string; line?: number; needsFirmware?: boolean }
export interface Reading { label: string; value: number; price: number; needs: number; canBuy: boolean }
export interface Change { name: string; from: number; to: number }
export interface Firmware extends SentFile { board: Board }

export interface Opened {
  id: number;
  game: Game | null;
  sources: Source[];
  revision: string;
  editable: boolean;
  isGo: boolean;
  noSource: string;
  board: Board;
  runtime: string;
  problems: Problem[];
}

export interface View {
  frame: string;
  pressed: string[];
  tone: number;
  texts: string[];
  notices: string[];
  error: Problem | null;
  finished: boolean;
  readout: Reading[] | null;
  senses: Record<string, number>;
}

export interface Clock { ms: number; end: number; paused: boolean; rewound: boolean; speed: number; reached: number }

export interface Replies {
  hello: { games: Game[]; served: { kind: "game" | "served"; name: string } | null; maxBytes: number };
  opened: Opened;
  refused: { request: string; id: number; problem: Problem };
  changed: null;
  view: View;
  clock: Clock;
  sought: null;
  serial: { lines: string[] };
  tones: { ms: number; hz: number }[];
  saved: { id: number; changes: Change[] };
  note: string;
  python: string;
  filming: number;
  download: SentFile & { note: string };
  firmware: Firmware[];

  /** Not from the board: the link says that it has gone. */
  lost: null;
}
