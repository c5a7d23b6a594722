// What the Rust in ../../src sends for each screen. Tubes and columns count from 0.

/** One of the actions of the game's controller, as serde writes it. */
export type Action = string | object;
export type Query = Record<string, string | number | boolean | null | undefined>;
export type Rgb = [number, number, number];
export type Pair = [number, number];

export interface View {
  address: Query;
  rules: string;
  facts: string[];
  status: { tone: "Note" | "Good" | "Bad"; text: string; offer: [Action, string] | null };
  isBusy: boolean;
  isWon?: boolean;
}

export interface Paint {
  name: string;
  rgb: Rgb;
  isLight: boolean;
}

export interface TubesView extends View {
  pours: boolean;
  height: number;
  /** From the bottom up, each ball as an index of `paints`. */
  tubes: number[][];
  paints: Paint[];
  /** The move to make next. */
  arrow: { from: number; to: number } | null;
  lifted?: number | null;
  /** A tube and a row, while a level is being entered. */
  cursor?: Pair | null;
}

export interface SortingView extends TubesView {
  hasOtherGame: boolean;
  levels: { par: number; best: number | null }[];
}

export interface SolvingView extends TubesView {
  tallies: { count: number; wanted: number }[];
  isComplete: boolean;
  progress: { done: number; steps: number } | null;
}

export interface Outcome {
  kind: "win" | "draw" | "loss" | "unknown" | "pending";
  moves: number | null;
  words: string;
}

/** A cell is a row from the top, and a column. Player 0 moves first. */
export interface BoardView extends View {
  address: { rows: number; columns: number; opponent: string; second: boolean };
  columns: number[][];
  /** The person who is to move, if one is. */
  turn: number | null;
  last: Pair | null;
  four: Pair[];
  mistake: Pair | null;
  hint: number | null;
  outcomes: (Outcome | null)[];
  showsOutcomes: boolean;
  isReview: boolean;
  opponents: string[];
}

export interface Place {
  lane: number;
  x: number;
}

export interface RiverView extends View {
  width: number;
  lanes: number;
  laneHeight: number;
  goalHeight: number;
  logLength: number;
  logs: Place[];
  janosik: Place | null;
  /** Its age runs from 0 to 1. */
  vanishing: (Place & { age: number }) | null;
  /** Whether each attempt got across. */
  crossings: boolean[];
}

export interface Line {
  from: Pair;
  to: Pair;
  rgb: Rgb;
}

export interface TurtlesView extends View {
  width: number;
  height: number;
  pen: number;
  paper: Rgb;
  /** Whether `lines` go on clean paper, or on what the last view left. */
  isClean: boolean;
  lines: Line[];
  turtles: { line: Line; heading: number }[];
  isPaused: boolean;
  examples: string[];
}

export interface BowlingObject {
  x: number;
  y: number;
  /** As a file writes it. */
  text: string;
}

export interface BowlingView extends View {
  width: number;
  height: number;
  /** Only when the field is to be set up afresh. */
  objects: BowlingObject[] | null;
  /** Those since the last view. */
  events: { x: number; y: number; isRoll: boolean; explodes: boolean; isGone: boolean }[];
  aim: { x: number; direction: number };
  /** The way that the ball will really go: beside a wall, it differs from the aim. */
  direction: number;
  ball: Pair | null;
  isRolling: boolean;
}
