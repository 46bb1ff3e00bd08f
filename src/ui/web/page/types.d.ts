// What the program sends. `views.rs` makes each.

type Squares = [string, string];

interface Picture {
  fen: string;
  last: Squares | null;
  check: string | null;
  captured: [string, string];
  lead: number;
}

interface Gesture {
  from: string;
  to: string;
  uci: string;
  is_promotion: boolean;
  is_castle: boolean;
}

interface Player {
  name: string;
  title: string;
  is_person: boolean;
  is_built_in: boolean;
  is_to_move: boolean;
  seconds_left: number | null;
}

interface Snapshot {
  players: [Player, Player];
  moves: { label: string; san: string; uci: string; remarks: string[] }[];
  claim: string | null;
  is_rated: boolean;
  verdict: string | null;
  opening: { eco: string; name: string } | null;
}

interface ReviewedMove {
  mark: string;
  score: string;
  reason: string | null;
  company: string | null;
  better: string | null;
  best: Squares | null;
  refutation: Squares | null;
}

interface Review {
  moves: ReviewedMove[];
  chances: number[];
  sides: { accuracy: number | null; counts: number[] }[];
  mistakes: number[];
}

interface Game {
  id: string;
  turn: number;
  snapshot: Snapshot;
  pictures: Picture[];
  near: number;
  gestures: Gesture[];
  is_clock_running: boolean;
  has_begun: boolean;
  has_tutor: boolean;
  announcement: string;
  message: string;
  hint: Squares | null;
  warned: { squares: Squares; uci: string } | null;
  standing: string | null;
  review: Review | null;
}

interface Drill {
  is_retry: boolean;
  picture: Picture;
  near: number;
  gestures: Gesture[];
  is_finished: boolean;
  progress: string;
  task: string;
  source: string;
  played: Squares | null;
  feedback: string;
  is_wrong: boolean;
  arrow: Squares | null;
}

type Job =
  | { state: "running"; stage: string; done: number; total: number }
  | { state: "failed"; text: string }
  | { state: "learned"; id: string; text: string }
  | { state: "reported"; text: string; puzzles: number }
  | { state: "uploaded" | "game" | "drill" };

interface Upload {
  count: number;
  players: [string, number][];
  games: string[];
}

interface State {
  game: Game | null;
  drill: Drill | null;
  upload: Upload | null;
  job: Job | null;
  notices: string[];
}

interface Card {
  id: string;
  name: string;
  is_own: boolean;
  is_learned: boolean;
  description: string;
  origin: string;
  rating: number | null;
  tendencies: [string, string[]];
  openings: { line: string; share: number; name: string | null }[][];
  score: [number, number, number] | null;
}

interface Cast {
  cards: Card[];
  problems: string[];
  suggested: string;
  rating: number | null;
  levels: [number | null, string][];
}

interface Progress {
  standing: string;
  ratings: number[];
  ladder: { name: string; beaten_at: number | null }[];
  achievements: { title: string; task: string; is_earned: boolean }[];
  practice: { due: number; learned: number; new_games: number; outlook: string | null } | null;
  games: {
    id: string;
    date: string;
    opponent: string;
    rating: number | null;
    color: string;
    result: "won" | "drawn" | "lost";
    rated: boolean;
  }[];
}

interface Insight {
  rating: number;
  people: [string, number][];
  celebrities: [string, string][];
}

// What the page's own modules pass round.

interface Page {
  element: HTMLElement;
  update?: (state: State) => void;
  close?: () => void;
}

interface Arrow {
  squares: Squares;
  tone: "good" | "bad";
}

/** All that a board shows. */
interface Scene {
  /** The letter of FEN on each square. */
  pieces: Map<string, string>;
  near: number;
  /** For each marked square, its kind. */
  marks: [string, "last" | "check" | "selected" | "premove" | "target" | "prey" | "cursor"][];
  arrows: Arrow[];
  badge: { square: string; mark: string } | null;
}

/** A way to draw a board: flat, or in 3D. */
interface View {
  element: Element;
  draw: (scene: Scene) => void;
  /** With `isDrop`, pieces do not hide the squares behind them. */
  squareAt: (event: PointerEvent, isDrop: boolean) => string | null;
  /** Carries a square's piece with the pointer, or puts it back. */
  carry: (square: string | null, event: PointerEvent) => void;
  orbit?: (across: number, down: number) => void;
  close?: () => void;
}

interface Mesh {
  points: number[];
  indices: number[];
}
