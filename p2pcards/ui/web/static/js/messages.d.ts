// What the node sends to the page. Made from ui/presenters by `python -m tools.page_types`.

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

export interface Busy {
  screen: "busy";
  doing: string;
  done: number;
  total: number;
}

export type Card = string | null;

export interface Chair {
  name: string;
  bot: boolean;
}

export interface Earlier {
  id: string;
  title: string;
  names: string[];
  modified: number;
}

export interface Ending {
  kind: "finished" | "stopped" | "unsealed" | "cheated" | "failed";
  text: string;
  detail: string;
  winners: number[];
  log: string;
}

export interface Finding {
  ok: boolean | null;
  text: string;
}

export interface Findings {
  type: "findings";
  findings: Finding[];
}

export interface Game {
  name: string;
  title: string;
  blurb: string;
  rules: string[];
  picture: (string | null)[];
  seats: [number, number];
  usualSeats: number;
  hands: number | null;
  options: Option[];
}

export interface Hint {
  type: "hint";
  turn: string;
  move: number;
}

export interface Home {
  screen: "home";
  name: string;
  notices: string[];
  nearby: Nearby[];
  unfinished: Earlier[];
  past: Earlier[];
}

export interface Lobby {
  screen: "lobby";
  game: string;
  title: string;
  table: string;
  houseRules: string[];
  hands: number | null;
  free: number;
  seated: Chair[];
  me: number;
  hosting: boolean;
  canStart: boolean;
  addresses: string[];
  code: string | null;
  notice: string | null;
}

export interface Mark {
  text: string;
  suit?: string;
  spoken?: string;
}

export interface Nearby {
  id: string;
  table: string;
  title: string;
  seats: number;
  taken: number;
  private: boolean;
}

export interface Offer {
  kind: "absent" | "left-behind" | "parted";
  seats: number[];
  choices: string[];
  chosen: string | null;
}

export interface Option {
  name: string;
  label: string;
  values: [string, string][];
}

export interface Pile {
  place: string;
  label: string;
  seat: number | null;
  spread: "fan" | "top" | "books" | "away";
  playedBy: Record<string, number | null> | null;
}

export interface Problem {
  type: "problem";
  text: string;
}

export interface Prompt {
  turn: string;
  kind: "choose" | "pass" | "race";
  text: string;
  moves: { verb: string; label: string; path: Step[] }[];
  whyNot: Record<string, string>;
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

export interface Seat {
  name: string;
  bot: boolean;
  total: number;
  score: string;
  marks: Mark[];
  recalled: { label: string; things: string[] }[];
}

export type Step = ["card" | "rank" | "named" | "suit" | "seat" | "button", string];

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

export interface Welcome {
  type: "welcome";
  language: string;
  languages: Record<string, string>;
  texts: Record<string, unknown>;
  indices: Record<string, string>;
  ranks: Record<string, string>;
  suits: Record<string, string>;
  cards: Record<string, string>;
  games: Game[];
}

export type Scene = Busy | Home | Lobby | Replay | Table;

export type Message = (Scene & { type: "scene"; news: boolean }) | Findings | Hint | Problem | Welcome;
