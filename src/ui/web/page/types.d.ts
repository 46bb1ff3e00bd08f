// What the page's own modules pass round. What the program sends is in `protocol.d.ts`.

type Squares = [string, string];

/** What came of an action. */
type Answer = { reply: Reply } | { refusal: string };

/** One screen, which draws one kind of content. */
interface Page<Content> {
  element: HTMLElement;
  show(content: Content, view: AppView): void;
  /** Shows the dialog or the position that the address names, or none. */
  showDialog?(address: Address): void;
  /** False while it waits for its content, and so cannot be scrolled yet. */
  isDrawn?(): boolean;
  showClocks?(clocks: Sides<ClockView> | null): void;
  showPosition?(position: PositionView): void;
  hear?(events: GameEvent[]): void;
  close?(): void;
}

type Pages = { [Kind in AppPage["kind"]]: () => Page<Extract<AppPage, { kind: Kind }>> };

/** What follows the ? of an address. */
interface Details {
  /** The position in view: a game's path, or a study's line. */
  at?: string;
  /** A position to play from, to edit or to analyse. */
  fen?: string;
}

/** A place, and what lies over it. */
interface Address extends Details {
  place: Place;
  card?: string;
  form?: "two-people" | "two-devices" | "watch" | "editor" | "paste" | "position" | "import" | "enter";
}

/** From a square to itself, it is a circle. */
interface Arrow {
  squares: Squares;
  tone: "good" | "bad" | "other";
}

/** All that a board shows. */
interface Scene {
  /** The letter of FEN on each square. */
  pieces: Map<string, string>;
  near: Color;
  /** For each marked square, its kind. */
  marks: [string, "last" | "check" | "selected" | "premove" | "target" | "prey" | "aim" | "cursor"][];
  /** Whether the targets are those of a move in advance. */
  isEarly?: boolean;
  arrows: Arrow[];
  badge: { square: string; mark: string } | null;
  /** The characters whose kings are figures in 3D. */
  figures?: Partial<Sides<{ emblem: string; mood: Mood }>>;
}

/** A way to draw a board: flat, or in 3D. */
interface BoardView {
  element: Element;
  draw: (scene: Scene) => void;
  /** That of the piece under the pointer, if there is one. A piece that is carried hides nothing. */
  squareAt: (event: PointerEvent) => string | null;
  /** The square under the pointer, as if no piece stood in the way. */
  groundAt: (event: PointerEvent) => string | null;
  /** Where a square's middle is, in shares of the width from the top left. */
  locate: (square: string) => number[];
  /** Carries a square's piece with the pointer. */
  carry: (square: string, event: PointerEvent) => void;
  putDown: () => void;
  orbit?: (across: number, down: number) => void;
  close?: () => void;
}
