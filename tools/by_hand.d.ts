export type Card = string | null;

export interface Mark {
  text: string;
  suit?: string;
  spoken?: string;
}

export interface Seat {
  name: string;
  bot: boolean;
  total: number;
  score: string;
  marks: Mark[];
  recalled: { label: string; things: string[] }[];
}

export interface Pile {
  place: string;
  label: string;
  seat: number | null;
  spread: "fan" | "top" | "books" | "away";
  playedBy: Record<string, number | null> | null;
}

export interface TableEvent {
  kind: string;
  seat: number | null;
  cards: Card[];
  source: string | null;
  to: string | null;
  number: number | null;
  text: string | null;
  speech: string | null;
  dwell: number | null;
}

export interface Board {
  game: string;
  houseRules: string[];
  hands: number | null;
  hand: number;
  me: number | null;
  dealer: number | null;
  word: string | null;
  lowestWins: boolean;
  scoreName: string;
  seats: Seat[];
  places: Record<string, Card[]>;
  piles: Pile[];
  marks: Mark[];
  events: TableEvent[];
  story: string[];
  result: { text: string; scores: number[]; times: Record<number, number | null> } | null;
}

export type Step = ["card" | "rank" | "named" | "suit" | "seat" | "button", string];

export interface Prompt {
  turn: string;
  kind: "choose" | "pass" | "race";
  text: string;
  moves: { verb: string; label: string; path: Step[] }[];
  whyNot: Record<string, string>;
}

export interface Offer {
  kind: "absent" | "left-behind" | "parted";
  seats: number[];
  choices: string[];
  chosen: string | null;
}

export interface Ending {
  kind: "finished" | "stopped" | "unsealed" | "cheated" | "failed";
  text: string;
  detail: string;
  winners: number[];
  log: string;
}

export interface Table {
  screen: "table";
  sitting: number;
  table: string;
  board: Board;
  company: { absent: boolean; runner: number; presence: "here" | "dropped" | "left" }[];
  stage: "opening" | "catching-up" | "shuffling" | "playing" | "between-hands" | "sealing" | "over";
  progress: [number, number];
  awaited: number[];
  prompt: Prompt | null;
  canReact: boolean;
  trust: { checks: Record<string, string>; claims: string[]; words: string };
  offer: Offer | null;
  trouble: string | null;
  chat: { number: number; seat: number; text: string }[];
  ending: Ending | null;
  invitation: { seat: number; game: string } | null;
}

export interface Replay {
  screen: "replay";
  name: string;
  verdict: "valid" | "cheated" | "damaged" | "unreadable" | "unfinished";
  lines: string[];
  step: number;
  steps: number;
  handStarts: number[];
  cutShort: boolean;
  board: Board | null;
}

export interface Hint {
  type: "hint";
  turn: string;
  move: number;
}
