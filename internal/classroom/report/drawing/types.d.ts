// What package drawing makes, and package marks reads.

export type Verdict = "pass" | "fail" | "unknown";
export interface Ref { pupil: string; program?: string }

export interface Decision extends Ref {
  about: "verdict" | "comment" | "choose" | "join" | "part" | "differs";
  check?: string;
  value?: string;
  other?: Ref;
  among?: string[];
  time?: string;
}

export interface Check { id: string; says: string; points: number; bonus: boolean }
export interface Result { verdict: Verdict; note: string; hint?: string; judged: Verdict; seen?: string; byTeacher?: boolean; isStale?: boolean }
export interface Version { ref: Ref; name: string; date: string; score: string; files: string[]; isChosen: boolean; hasProgram: boolean }

export interface Pupil {
  work: string;
  isWaiting: boolean;
  ref: Ref;
  heading: string;
  label: string;
  ownName: string;
  period: string;
  status: "nothing handed in" | "open" | "check" | "final";
  score: string;
  earned: number;
  open: number;
  bonus: number;
  results: Result[];
  comment: string;
  commentIsStale: boolean;
  hasNewer: boolean;
  playedOn: string;
  remarks: string[];
  flags: string[];
  question: { text: string; others: { ref: Ref; heading: string }[] } | null;
  isUnnamed: boolean;
  listedAs?: Ref;
  slots: { extension: string; isThere: boolean }[];
  versions: Version[];
}

export interface Class {
  title: string;
  unchecked: string;
  outOf: number;
  checks: Check[];
  pupils: Pupil[];
  tally: { handedIn: number; missing: number; passing: number; failing: number; unsure: number };
  commonest: { says: string; pupils: number; note: string } | null;
  strays: { path: string; reason: string }[];
  asides: { path: string; reason: string; files: number }[];
  orphans: string[];
}

/** A kind with a capital letter is shown as it is, beside its value. */
export type Cue = [ms: number, what: string, value: string];
export interface Recording { length: number; caption: string; cues: Cue[] }
export interface Exhibit { play: number; at: number; seed: number; file?: string; line?: number; command?: string; script?: string }
export interface Evidence { plays: Recording[]; best: number; exhibits: Exhibit[]; board: string; preparation?: string }
export interface Listing { file: string; name: string; lines: [text: string, kind: string][][]; isCut: boolean }

export interface Opening { debug: boolean; board: string; exhibit?: Exhibit }

/** Where a book gets what is not in its class. Without decide, it can only be read. */
export interface Keeper {
  code(work: string): Listing[];
  evidence(work: string): Promise<Evidence | undefined>;
  decide?(decisions: Decision[]): void;
  open?(pupil: Pupil, how: Opening): void;
}
