// Made from the types of `app` by `UPDATE_TYPES=1 cargo test --lib typescript`.

/**
 * A side.
 */
type Color = "white" | "black";

/**
 * A position in a tree. `14` lies after 14 half-moves of the main line, and `6.0.3` three into
 * the first variation that leaves it after 6.
 */
type Path = string;

type Sides<T> = { white: T, black: T, };

/**
 * What a client shows.
 */
type Focus = {
/**
 * Without one, the profile that the program was started with.
 */
profile: number | null, place: Place,
/**
 * A game runs only while its board can be seen.
 */
is_visible: boolean,
/**
 * In a study.
 */
cursor: Cursor, };

/**
 * The position of a study that a client looks at, and whose odds it wants there.
 */
type Cursor = {
/**
 * The moves from the start, in UCI notation with spaces between. Without them, those that
 * were last worked on.
 */
line: string | null,
/**
 * Without one, the profile's.
 */
rating: number | null,
/**
 * By a card's id. Without one, people at large.
 */
character: string | null,
/**
 * Whose games the opening tree shows, by an id of the study's `trees`.
 */
tree: string | null, };

/**
 * An address within the application.
 */
type Place = { "at": "home" } | { "at": "cast" } | { "at": "game", id: string, } | { "at": "games", page: number, filter: Filter, } | { "at": "report", filter: Filter, } | { "at": "studies" } | { "at": "study", id: string, } | { "at": "train" } | { "at": "repertoire", side: Color, } | { "at": "progress" } | { "at": "tournaments" } | { "at": "tournament", id: string, } | { "at": "drill", id: string, } | { "at": "job", id: string, };

type Action = { "do": "new_game", setup: Setup, } | { "do": "find_starts", text: string, } | { "do": "find_moves", fen: string, } | { "do": "explain_move", fen: string, from: string, to: string, } | { "do": "declare_level", rating: number, } | { "do": "play", game: string, turn: number, side: Color, command: Command, } | { "do": "join", game: string, } | { "do": "rematch", game: string, } | { "do": "review", game: string, } | { "do": "insight", game: string, path: Path, } | { "do": "retry", game: string, path: Path | null, } | { "do": "try", game: string, plies: number | null, moves: string, } | { "do": "export_games", games: Array<string>, } | { "do": "remove_games", games: Array<string>, } | { "do": "new_tournament", entries: Entries, } | { "do": "open_pairing", tournament: string, number: number, } | { "do": "play_out_round", tournament: string, round: number, } | { "do": "remove_tournament", tournament: string, } | { "do": "import", upload: string, player: string, } | { "do": "download", site: ChessSite, name: string, } | { "do": "forget_account", site: ChessSite, name: string, } | { "do": "pause_reviews", is_paused: boolean, } | { "do": "export_selection", filter: Filter, } | { "do": "open_study", source: StudySource, } | { "do": "edit_study", study: string, line: string, command: StudyCommand, } | { "do": "rename_study", study: string, name: string, } | { "do": "export_study", study: string, } | { "do": "remove_study", study: string, } | { "do": "drill", drill: string, turn: number, command: DrillCommand, } | { "do": "train", subject: Subject, } | { "do": "play_on", drill: string, } | { "do": "change_repertoire", side: Color, change: RepertoireChange, } | { "do": "export_repertoire", side: Color, } | { "do": "import_repertoire", upload: string, side: Color, } | { "do": "scout", upload: string, player: string, } | { "do": "scout_account", site: ChessSite, name: string, } | { "do": "prepare", against: Against, side: Color, } | { "do": "export_plan", job: string, } | { "do": "rehearse", job: string, } | { "do": "practise" } | { "do": "export_report", job: string, board: string | null, } | { "do": "practise_report", job: string, } | { "do": "learn", upload: string, player: string, } | { "do": "report", upload: string, player: string, } | { "do": "clone_own" } | { "do": "clone_account", site: ChessSite, name: string, } | { "do": "open_uploaded", upload: string, number: number, player: string, } | { "do": "restart_job", job: string, } | { "do": "remove_job", job: string, } | { "do": "rename_character", character: string, name: string, } | { "do": "set_face", character: string, face: string, } | { "do": "remove_character", character: string, } | { "do": "add_profile", name: string, } | { "do": "rename_profile", profile: number, name: string, } | { "do": "reset_profile", profile: number, } | { "do": "remove_profile", profile: number, } | { "do": "back_up", profile: number, } | { "do": "set_preferences", preferences: Preferences, } | { "do": "dismiss_notices" };

type Command = { "name": "move", text: string, } | { "name": "undo" } | { "name": "redo" } | { "name": "hint" } | { "name": "tutor", is_on: boolean, } | { "name": "aid", is_on: boolean, } | { "name": "draw" } | { "name": "decline_draw" } | { "name": "resign" };

type StudySource = { "kind": "game", id: string, line: string, } | { "kind": "drill", id: string, } | { "kind": "repertoire", side: Color, line: string, } | { "kind": "plan", job: string, line: string, } | { "kind": "text", text: string, };

/**
 * Each acts at the end of a line. Given twice, all but `Promote` do no more than once.
 */
type StudyCommand = { "name": "add", moves: string, } | { "name": "comment", text: string, } | { "name": "promote" } | { "name": "make_main_line" } | { "name": "remove" };

type DrillCommand = { "name": "move", text: string, } | { "name": "hint" } | { "name": "next" };

/**
 * A new game, as a form asks for it.
 */
type Setup = { players: Sides<Seat>,
/**
 * Whether chance decides which of the two has White.
 */
draws_lots: boolean,
/**
 * As minutes and seconds, such as `5+3`; or empty.
 */
clock: string,
/**
 * An opening's name, moves or a FEN; or empty.
 */
start: string,
/**
 * Whether chance picks one of Chess960's positions in place of an empty start.
 */
is_chess960: boolean,
/**
 * What a character gives to the profile, in place of any other start.
 */
handicap: Handicap | null, has_tutor: boolean, has_aid: boolean,
/**
 * Otherwise characters play on until they are mated.
 */
characters_resign: boolean, };

type Seat = { "kind": "you" } | { "kind": "guest", name: string, } | { "kind": "remote" } | { "kind": "character", id: string, rating: number | null, };

/**
 * What came of an action, beyond the change in the views.
 */
type Reply = { "kind": "done" } | { "kind": "go", place: Place, } | { "kind": "pgn", text: string, } | { "kind": "text", text: string, } | { "kind": "html", text: string, } | { "kind": "backup", name: string, text: string, } | { "kind": "restored", profile: number, text: string, } | { "kind": "profile_added", profile: number, } | { "kind": "starts" } & StartsView | { "kind": "moves", moves: Array<LegalMove>, } | { "kind": "study", id: string, line: string, };

type Preferences = { scheme: Scheme, squares: SquareColors, board: BoardKind, pieces: PieceSet, piece_colors: PieceColors,
/**
 * Whether a character's king is an ordinary one in 3D, and not its figure.
 */
has_plain_kings: boolean,
/**
 * Whether a piece that is taken simply goes.
 */
has_plain_captures: boolean, is_muted: boolean,
/**
 * `None` until a form has started a game.
 */
form: FormChoices | null, };

/**
 * What the forms that start a game were last set to.
 */
type FormChoices = { clock: string, start: string, is_chess960: boolean,
/**
 * `None` to draw lots.
 */
side: Color | null, has_tutor: boolean, has_aid: boolean, handicap: Handicap | null, characters_resign: boolean,
/**
 * The id of the last character, and the rating that it was given.
 */
opponent: string, rating: number | null,
/**
 * Of two people at one board.
 */
names: Sides<string>, };

type Scheme = "auto" | "light" | "dark";

type SquareColors = "wood" | "forest" | "ocean" | "slate";

type BoardKind = "flat" | "3d";

type PieceSet = "classic" | "plain" | "toy";

type PieceColors = "ivory" | "wood" | "coral" | "royal";

/**
 * What has changed for a client since it last asked.
 */
type AppUpdate = { view: AppView | null,
/**
 * Apart from the view, since they change every second. They come with each view of a timed game.
 */
clocks: Sides<ClockView> | null,
/**
 * Of the study in view. It changes far more often than the tree, and comes with each view of that.
 */
position: PositionView | null,
/**
 * Of the game in view.
 */
events: Array<GameEvent>, };

type AppView = {
/**
 * The focus that this answers.
 */
place: Place, profile: number,
/**
 * Oldest first, and never empty.
 */
profiles: Array<Profile>,
/**
 * `None` until the profile has set any.
 */
preferences: Preferences | null,
/**
 * They stay until they are dismissed, or their cause has gone.
 */
notices: Array<string>,
/**
 * Those of the profile that are under way.
 */
running: Array<JobView>,
/**
 * Whether other devices can join, and whether this is one of them.
 */
is_shared: boolean, is_remote: boolean,
/**
 * Invitations, and games between devices.
 */
shared: Array<SharedGame>,
/**
 * Whether the page will change without the person, other than by a clock.
 */
is_busy: boolean, page: AppPage, };

type SharedGame = { id: string,
/**
 * Such as `Ann invites you to play Black (5+3).`
 */
text: string, is_own: boolean, can_join: boolean, };

type Profile = { id: number, name: string, };

type AppPage = { "kind": "home" } & HomeView | { "kind": "cast" } & CastView | { "kind": "game" } & GameView | { "kind": "games" } & GamesView | { "kind": "report" } & ReportView | { "kind": "studies", rows: Array<StudyRow>, } | { "kind": "study" } & StudyView | { "kind": "train" } & TrainView | { "kind": "repertoire" } & RepertoireView | { "kind": "progress" } & ProgressView | { "kind": "tournaments" } & TournamentsView | { "kind": "tournament" } & TournamentView | { "kind": "drill" } & DrillView | { "kind": "job" } & JobView | { "kind": "missing", text: string, };

type HomeView = {
/**
 * Such as `Your rating is 1200 after 2 games. Try Franklin at rating 1200.`
 */
standing: string,
/**
 * The answers to how well one plays, each with its rating, for as long as that is not known.
 */
answers: Array<[string, number]>,
/**
 * The one that was played last.
 */
unfinished: GameRow | null, unfinished_count: number, };

type CastView = { home: HomeView,
/**
 * The roster, and then the user's own.
 */
cards: Array<CardView>,
/**
 * The engine itself, which has no place in the gallery.
 */
neutral: CardView,
/**
 * What is wrong with the user's files that are left out.
 */
problems: Array<string>,
/**
 * Every strength that a slider offers, rising to full strength.
 */
strengths: Array<StrengthView>,
/**
 * Levels 1 to 10.
 */
levels: Array<StrengthView>,
/**
 * The usual time controls.
 */
clocks: Array<string>,
/**
 * The ids of a pair that is worth watching, and their rating.
 */
watched: Sides<string>, watched_rating: number,
/**
 * Each part of a face with its choices, in the order of an emblem's words.
 */
face_parts: Array<[string, Array<string>]>, };

/**
 * What a search for a game's start has found.
 */
type StartsView = {
/**
 * Of openings, the most played first. The list may be cut short.
 */
names: Array<string>,
/**
 * What the text itself would start from, if that is beyond doubt.
 */
preview: StartPreview | null,
/**
 * Why there is neither.
 */
problem: string | null, };

type StartPreview = {
/**
 * Such as `Caro-Kann Defense (B10)`.
 */
opening: string | null,
/**
 * Such as `1. e4 c6`. A FEN has none.
 */
moves: string, picture: Picture, };

type StrengthView = {
/**
 * `None` for full strength.
 */
rating: number | null,
/**
 * The nearest, from 1 to 10.
 */
level: number,
/**
 * Such as `Rated 1200`.
 */
label: string,
/**
 * Such as `a casual player`.
 */
words: string, };

type CardView = { id: string, name: string,
/**
 * A built-in character's id, or the words of another's face.
 */
emblem: string, is_own: boolean, is_learned: boolean, description: string,
/**
 * In a player's words. Either may be empty.
 */
plays: string, how_to_beat: string,
/**
 * A sentence on where the style comes from.
 */
origin: string, own_strength: StrengthView,
/**
 * For the tile and the form: its own, or the suggested one.
 */
strength: StrengthView, is_suggested: boolean, tendencies_heading: string, tendencies: Array<string>, openings: Sides<Array<CardOpening>>,
/**
 * The profile's, if they have met.
 */
score: Tally | null, crowns: Crowns | null, };

type CardOpening = { line: string,
/**
 * From 0 to 1.
 */
share: number, name: string | null, };

/**
 * Results against one opponent.
 */
type Tally = { won: number, drawn: number, lost: number, };

type GamesView = {
/**
 * The unfinished first, and the latest first in each part.
 */
rows: Array<GameRow>,
/**
 * Both from 1.
 */
page: number, pages: number,
/**
 * All of the profile's games, and those that the filter lets through.
 */
total: number, found: number,
/**
 * What is wrong with the filter.
 */
problem: string | null,
/**
 * The names under which games have been imported.
 */
players: Array<string>, accounts: Array<AccountView>, reviews: ReviewQueue, };

/**
 * Its fields up to `accuracy` are those of `games list --json`.
 */
type GameRow = { id: string, white: string, black: string,
/**
 * As PGN writes it.
 */
result: string,
/**
 * As `2026-01-31`; empty if it is not known.
 */
date: string, source: Source, finished: boolean, rated: boolean, reviewed: boolean, rating_change: number | null,
/**
 * The profile's, once it is reviewed.
 */
accuracy: number | null,
/**
 * Where to open it, for what a search has found in it.
 */
at: Path | null,
/**
 * Such as `You v Tal (1400)`.
 */
title: string,
/**
 * Such as `Won by checkmate`, `Aborted` or `Move 12`.
 */
state: string,
/**
 * For the profile, if it has played the game to its end.
 */
fate: Fate | null, can_remove: boolean,
/**
 * That of the character who played, or else `person`.
 */
emblem: string, };

type Source = "played" | "file" | "lichess" | "chesscom";

type Fate = "won" | "drawn" | "lost";

type ProgressView = { standing: string,
/**
 * At the start, and after each rated game.
 */
ratings: Array<number>,
/**
 * The rating here, and then those that imported games have.
 */
histories: Array<RatingHistory>,
/**
 * `None` while nothing is known of the player.
 */
suggested: Suggestion | null, ladder: Array<Rung>, achievements: Array<Achievement>,
/**
 * By opponent's name.
 */
scores: Array<[string, Tally]>,
/**
 * How the practice stands, in a few sentences.
 */
practice: string,
/**
 * Whether there is a game to report on.
 */
has_games: boolean,
/**
 * The latest few.
 */
games: Array<GameRow>,
/**
 * Reports, uploads and clones, the latest first.
 */
jobs: Array<JobView>, };

/**
 * Whom to play next.
 */
type Suggestion = { id: string, name: string, rating: number, };

/**
 * One of the roster, and the highest rating at which it has been beaten in a rated game.
 */
type Rung = { id: string, name: string, beaten_at: number | null, crowns: Crowns | null, };

type Achievement = { title: string, task: string, is_earned: boolean, };

type DrillView = { id: string,
/**
 * Each command names the one that it saw.
 */
turn: number,
/**
 * Such as `Practice: 2 of 5`, and `2 of 5`.
 */
heading: string, progress: string,
/**
 * Where it was begun; in a game, with the place of the move.
 */
back: Place, path: Path | null,
/**
 * Whether there is one to show. At first it may have to be dealt, and there may be none.
 */
has_exercise: boolean, picture: Picture, near: Color,
/**
 * Empty unless a move is wanted.
 */
legal_moves: Array<LegalMove>, is_finished: boolean, task: string,
/**
 * Where it comes from, or an endgame's idea.
 */
source: string,
/**
 * The move of the game.
 */
played: [string, string] | null, feedback: string, is_wrong: boolean,
/**
 * Whether it has just been done, unaided.
 */
is_solved: boolean, arrow: [string, string] | null,
/**
 * Once it is over: its positions, to step through. The one in `picture` is among them.
 */
steps: Array<Picture>,
/**
 * Whether it is a line that has ended, and so can become a game.
 */
can_play_on: boolean,
/**
 * How many have been solved, and when any come back.
 */
summary: string, };

/**
 * Long work, which goes on and is kept whatever the front end shows.
 */
type JobView = { id: string, title: string,
/**
 * As `2026-01-31`.
 */
date: string,
/**
 * The job that read the file which this one works on.
 */
upload: string | null, state: JobState,
/**
 * On its own page, once it has made one.
 */
plan: PlanView | null, };

type JobState = { "kind": "running", stage: string, done: number, total: number, } | { "kind": "stopped" } | { "kind": "failed", text: string, } | { "kind": "uploaded", count: number, players: Array<[string, number]>, games: Array<string>, } | { "kind": "learned", character: string, text: string, } | { "kind": "reported", text: string, puzzles: number, } | { "kind": "imported", text: string, tally: ImportTally, problem: string | null, } | { "kind": "scouted", name: string, games: Sides<number>, } | { "kind": "prepared" } | { "kind": "stocked", text: string, } | { "kind": "ready", place: Place, };

type GameView = { id: string,
/**
 * Each command names the one that it saw. It changes with the position and with offers.
 */
turn: number, players: Sides<PlayerView>,
/**
 * The side that starts at the bottom of the board.
 */
near: Color,
/**
 * The side whose commands these are: the one to move, if two people play.
 */
actor: Color | null,
/**
 * Those that this client acts for.
 */
own_sides: Array<Color>,
/**
 * The start, the position after each move that stands, and then those of the variations and
 * of the coach's lines.
 */
nodes: Array<GameNode>,
/**
 * The moves that stand. So `nodes[plies]` is the game's position.
 */
plies: number,
/**
 * Empty unless a person may move.
 */
legal_moves: Array<LegalMove>,
/**
 * While a character thinks, the person's moves that one of its replies would allow.
 */
premoves: Array<[string, string]>,
/**
 * Such as `White: You. Black: Tal (2500).`
 */
pairing: string,
/**
 * Such as `Your move`, or the verdict.
 */
status: string,
/**
 * Such as `1-0: Tal wins by checkmate.`
 */
verdict: string | null,
/**
 * `None` until it has a result, which an aborted game never has.
 */
outcome: OutcomeView | null,
/**
 * Such as `Caro-Kann Defense (B10)`.
 */
opening: string | null,
/**
 * What there is to say on this turn: a hint, a warning, an offer or a claim. It may be empty.
 */
message: string, hint: [string, string] | null,
/**
 * The move that the tutor has held back.
 */
warned: LegalMove | null,
/**
 * The side whose offer waits for a person's answer.
 */
draw_offer: Color | null, is_over: boolean, is_rated: boolean,
/**
 * Whether a move has been made since the start that was set.
 */
has_begun: boolean, has_tutor: boolean, has_aid: boolean,
/**
 * While that is on, and a person may move.
 */
aid: AidView | null, tournament: string | null,
/**
 * Whether there may be hints, the tutor, a review before the end, and taking back.
 */
allows_help: boolean, can_join: boolean, can_undo: boolean, can_redo: boolean, can_rematch: boolean,
/**
 * The sides for which resigning would only abort the game.
 */
would_abort: Sides<boolean>,
/**
 * What the game has done to the profile's rating.
 */
standing: string | null, is_reviewing: boolean, review: ReviewView | null,
/**
 * The latest that were asked for.
 */
insights: Array<InsightView>, };

/**
 * A game's result, in parts.
 */
type OutcomeView = {
/**
 * Such as `You win`.
 */
headline: string,
/**
 * Such as `by checkmate`. It may be empty.
 */
how: string, winner: Color | null,
/**
 * For a client that has played one side.
 */
fate: Fate | null,
/**
 * The profile's rating before and after, if the game was rated.
 */
ratings: [number, number] | null, crowns: Crowns | null, };

type PlayerView = { name: string,
/**
 * The name, with a character's strength.
 */
title: string,
/**
 * A built-in character's id, the words of another's face, or `person`.
 */
emblem: string, is_person: boolean, is_to_move: boolean, };

type ClockView = {
/**
 * Such as `4:59`.
 */
face: string, is_low: boolean, };

/**
 * A position of a game's tree, with the move that leads to it.
 */
type GameNode = { path: Path,
/**
 * The move's number, such as `3...`. At the start it is empty, as is `san`.
 */
label: string, san: string, uci: string, picture: Picture,
/**
 * What a file says.
 */
comments: Array<string>,
/**
 * What was said on this move.
 */
remarks: Array<Remark>,
/**
 * What each side has lately said, which stays up for a few moves.
 */
speech: Sides<string | null>, moods: Sides<Mood>, verdict: Verdict | null,
/**
 * These are places in `nodes`.
 */
previous: number | null, next: number | null,
/**
 * The first move of each line that could have been played instead.
 */
variations: Array<number>,
/**
 * In one of the coach's lines, the move of the game that it is about.
 */
explains: number | null,
/**
 * Both go round at the ends of the game.
 */
previous_mistake: number | null, next_mistake: number | null, };

/**
 * The look on a character's face.
 */
type Mood = "calm" | "pleased" | "worried" | "surprised" | "beaten";

type Remark = { speaker: Color, text: string, };

/**
 * A position, for a front end that knows no rules.
 */
type Picture = { fen: string, turn: Color,
/**
 * The move that led here.
 */
last: [string, string] | null,
/**
 * The square of a king that is in check.
 */
check: string | null,
/**
 * The pieces that each side has taken, as their letters in FEN, the dearest first.
 */
captured: Sides<string>,
/**
 * In pawns; 0 for a side that has no more material than the other.
 */
lead: Sides<number>, };

/**
 * One way to make a legal move by pointing. Castling has two.
 */
type LegalMove = { from: string, to: string, uci: string, is_promotion: boolean, is_castle: boolean, };

/**
 * What a review says of a move.
 */
type Verdict = {
/**
 * `??`, `?`, `?!`, `!`, `!!` or nothing.
 */
mark: string, is_error: boolean,
/**
 * For White, after the move.
 */
score: string,
/**
 * Such as `18. Qh3??  6.70 to -1.36 for White`.
 */
headline: string, reason: string | null,
/**
 * How many people would do the same, and how many better.
 */
people: string | null,
/**
 * For an error, the line that was better, and the one that punishes it.
 */
better: CoachLine | null, refutation: CoachLine | null, };

type ReviewView = {
/**
 * White's winning chance at each position of the game, in percent.
 */
chances: Array<number>, sides: Sides<SideReview>,
/**
 * How the game was decided.
 */
story: string,
/**
 * Each side's key moments, as places in `nodes`.
 */
moments: Sides<Array<number>>,
/**
 * The number that Retry would pose.
 */
mistakes: number,
/**
 * The review in a few paragraphs.
 */
recap: Array<string>, };

type SideReview = {
/**
 * In percent, if the side has moved.
 */
accuracy: number | null,
/**
 * The one that its moves suggest, such as `1450 (1150 to 1750)`.
 */
rating: string | null, inaccuracies: number, mistakes: number, blunders: number, };

type CoachLine = {
/**
 * Such as `18. Nf3 Qd7`.
 */
text: string,
/**
 * The place of its first move in `nodes`.
 */
first: number,
/**
 * That move, if its piece is on the board after the game's.
 */
arrow: [string, string] | null, };

/**
 * What others would play in a position.
 */
type InsightView = { path: Path, rating: number, moves: Array<InsightMove>, };

type InsightMove = { san: string,
/**
 * Of people of the rating, such as `40%` or `few`.
 */
share: string,
/**
 * The names of those who would play it.
 */
celebrities: Array<string>, };

/**
 * Something that has just happened in a game.
 */
type GameEvent = { kind: EventKind,
/**
 * The side that has moved, spoken, offered or resigned.
 */
side: Color | null,
/**
 * In words. Those of a review have several lines.
 */
text: string, };

type EventKind = "move" | "capture" | "check" | "remark" | "stepped" | "hint" | "warning" | "draw_offered" | "note" | "ended" | "reviewed" | "tried";

/**
 * All that is given must hold. Colour and result are the profile's own.
 */
type Filter = {
/**
 * Part of a name.
 */
opponent?: string, color?: string, result?: string,
/**
 * Part of a name, or an ECO code.
 */
opening?: string,
/**
 * The whole name of a family of openings.
 */
family?: string, speed?: string,
/**
 * A year, a month or a day, which is included.
 */
since?: string, until?: string,
/**
 * A FEN, or the moves that lead there.
 */
position?: string, source?: string,
/**
 * The name under which the profile played.
 */
player?: string,
/**
 * Something that a review has found, as a report names it.
 */
finding?: string, };

type ChessSite = "lichess" | "chesscom";

/**
 * What an import has come to, so far or in the end.
 */
type ImportTally = { added: number,
/**
 * Those that were stored already.
 */
known: number,
/**
 * By reason.
 */
skipped: { [key in string]: number }, };

type AccountView = { site: ChessSite, name: string,
/**
 * Such as `Ann on Lichess`.
 */
title: string,
/**
 * Such as `Fetched on 2026-01-31`.
 */
state: string, };

/**
 * The games that wait for a review.
 */
type ReviewQueue = { left: number, is_paused: boolean, };

type ReportView = {
/**
 * The profile's own that the filter lets through, and how many of the latest a report can cover.
 */
games: number, most_games: number,
/**
 * As in the list of games.
 */
problem: string | null, players: Array<string>, reviews: ReviewQueue,
/**
 * On those that were reviewed when it was made.
 */
sheet: ReportSheet | null, };

type RatingHistory = { rating: number,
/**
 * Such as `12 games, to 2026-01-31`.
 */
details: string,
/**
 * Its title says where the rating is from.
 */
chart: Chart, };

/**
 * Mistakes and blunders, against what people of the rating make in as many moves.
 */
type Frequency = { count: number, usual: number,
/**
 * Whether the excess is beyond chance.
 */
is_above_usual: boolean, };

/**
 * Each `games` in it narrows the report's own selection to the games behind a figure.
 */
type ReportSheet = { title: string, introduction: string, sections: Array<ReportSection>,
/**
 * How to read it.
 */
key: string, };

type ReportSection = { title: string, sentences: Array<string>, charts: Array<Chart>, headings: Array<string>, rows: Array<ReportRow>, figures: Array<ReportFigure>, };

type ReportRow = { cells: Array<string>, bar: ReportBar | null, games: Filter, };

/**
 * What a picture shows of a row.
 */
type ReportBar = { "results": [number, number, number] } | { "frequency": Frequency } | { "line": Array<number> };

type Chart = { title: string,
/**
 * Oldest first.
 */
points: Array<ChartPoint>, };

type ChartPoint = {
/**
 * Such as `2026-01-31`.
 */
label: string, value: number, games: Filter, };

type ReportFigure = { heading: string, sentences: Array<string>, example: ReportExample | null, games: Filter,
/**
 * The label of a button that starts practice on those games' finding.
 */
practice: string | null, };

type ReportExample = {
/**
 * Such as `Ann - Bob, 2024.05.01`.
 */
game: string,
/**
 * That of the game, if it is stored.
 */
id: string | null,
/**
 * The half-moves before it.
 */
ply: number, fen: string, color: Color,
/**
 * Such as `18. Qh3??`.
 */
played: string, best: string, explanation: string,
/**
 * The squares of an error and of the best move, or those of a good move alone.
 */
arrows: Array<[string, string]>, };

/**
 * What a drill is about, where its exercises have to be dealt.
 */
type Subject = { "kind": "today" } | { "kind": "puzzles", theme: string | null, } | { "kind": "endgames", first: string | null, } | { "kind": "spoiled" } | { "kind": "repertoire", side: Color | null, } | { "kind": "plan", job: string, } | { "kind": "finding", filter: Filter, };

type Against = { "kind": "people" } | { "kind": "character", id: string, } | { "kind": "scouted", job: string, };

/**
 * Lines are moves from the usual start.
 */
type RepertoireChange = { "name": "add", line: string, } | { "name": "remove", line: string, } | { "name": "add_played" } | { "name": "add_plan", job: string, } | { "name": "clear" };

type TrainView = {
/**
 * How the practice of one's own mistakes stands.
 */
practice: string,
/**
 * Whether today's training has been left midway, and whether it has been finished.
 */
is_begun: boolean, is_done: boolean,
/**
 * `None` before the first puzzle.
 */
puzzle_rating: number | null,
/**
 * Such as `12 of 20 solved.`
 */
puzzles: string,
/**
 * The id and the name of each.
 */
themes: Array<[string, string]>, endgames: Array<EndgameRow>,
/**
 * The reviewed games that were winning, and not won.
 */
spoiled: number,
/**
 * The half-moves in each.
 */
repertoires: Sides<number>,
/**
 * The id and the name of each character that can be prepared against.
 */
characters: Array<[string, string]>,
/**
 * That of the people who are prepared against.
 */
rating: number,
/**
 * Plans and opponents' games, the latest first.
 */
plans: Array<JobView>, };

type EndgameRow = { id: string, name: string, group: string, is_solved: boolean, };

/**
 * Some moves from the usual start.
 */
type OpeningRow = {
/**
 * Such as `1. e4 c5`; and in UCI notation.
 */
moves: string, line: string, fen: string, opening: string | null, sentences: Array<string>, };

type RepertoireView = { side: Color, is_empty: boolean,
/**
 * `None` while it is being made.
 */
sheet: RepertoireSheet | null, };

type RepertoireSheet = {
/**
 * The likeliest of `line_count`.
 */
lines: Array<OpeningRow>, line_count: number, gaps: Array<OpeningRow>,
/**
 * The rest are from the profile's own games.
 */
wrong_turns: Array<OpeningRow>, departures: Array<DepartureRow>,
/**
 * Whether they repeat enough to make a repertoire of.
 */
can_adopt: boolean, };

/**
 * Where a game has left the repertoire.
 */
type DepartureRow = { id: string, label: string, at: Path,
/**
 * Whether it was by the profile's own move.
 */
is_own: boolean, sentence: string, };

type PlanView = {
/**
 * The profile's.
 */
side: Color, summary: string, lines: Array<OpeningRow>, };

/**
 * What some games and the repertoires have in a position of a study.
 */
type BookView = {
/**
 * The id of the games that are shown, as in a study's `trees`.
 */
tree: string | null,
/**
 * The commonest first.
 */
branches: Array<BranchRow>,
/**
 * `None` unless the study has the usual start.
 */
repertoires: Sides<RepertoireHere> | null, };

type BranchRow = { san: string, uci: string, games: number,
/**
 * Wins, draws and losses, and the score in percent, for the player whose games they are.
 */
results: [number, number, number], score: number | null, };

type RepertoireHere = {
/**
 * Whether it has the move that has led here.
 */
has_line: boolean,
/**
 * Its moves from here, in SAN.
 */
moves: Array<string>, };

/**
 * What is given: by custom the f-pawn, or the piece on the queen's side.
 */
type Handicap = "pawn" | "knight" | "bishop" | "rook" | "queen";

/**
 * The squares of the pieces that can be taken: the mover's own, and the opponent's.
 */
type AidView = { at_risk: Array<string>, to_take: Array<string>,
/**
 * The same in words. It may be empty.
 */
text: string, };

/**
 * What a win has earned.
 */
type Crowns = {
/**
 * From 1 to 3.
 */
count: number,
/**
 * Such as `Three crowns: beaten at 1200 without help.`
 */
text: string, };

/**
 * A new tournament, as a form asks for it. The profile that asks is always entered.
 */
type Entries = { format: Format, profiles: Array<number>,
/**
 * By their cards' ids.
 */
characters: Array<string>,
/**
 * Whether they play at about the profile's rating, and not at their own.
 */
is_matched: boolean,
/**
 * For people's games: such as `5+3`, or empty.
 */
clock: string, };

type Format = "knockout" | "round_robin";

type TournamentsView = {
/**
 * The profile's, the unfinished and then the latest first.
 */
rows: Array<TournamentRow>,
/**
 * The profiles among the cast, the strongest first. Those with no rating come last.
 */
leaders: Array<Leader>,
/**
 * The usual time controls.
 */
clocks: Array<string>,
/**
 * The most players of a knockout, and of a round robin.
 */
most_entrants: [number, number], };

type TournamentRow = { id: string,
/**
 * Such as `Knockout of 8 players`.
 */
title: string, date: string,
/**
 * Such as `Semi-finals. You play Tal, as White.`
 */
status: string, is_over: boolean, };

type Leader = {
/**
 * A profile with no rating has none.
 */
place: number | null, entrant: EntrantView,
/**
 * One of these two is given.
 */
profile: number | null, character: string | null,
/**
 * A profile's, or those that the profile in use has won from this character.
 */
crowns: number,
/**
 * The tournaments that it has won.
 */
titles: number,
/**
 * Whether a new tournament's form starts with it entered.
 */
is_near: boolean, };

type EntrantView = { name: string, emblem: string,
/**
 * Such as `1200`; empty if it is not known.
 */
rating: string, is_you: boolean, };

/**
 * Players are places in `entrants`.
 */
type TournamentView = { row: TournamentRow, rules: string, entrants: Array<EntrantView>, rounds: Array<RoundView>,
/**
 * The place in `rounds` of the one that is being played.
 */
round: number | null, winners: Array<number>,
/**
 * One of these two is empty.
 */
bracket: Array<BracketRound>, table: Array<TableRow>,
/**
 * Whether characters have games of this round left to play.
 */
can_play_out: boolean, is_playing_out: boolean, can_remove: boolean, };

type RoundView = { title: string, games: Array<PairingView>, };

type PairingView = { number: number,
/**
 * White and Black.
 */
players: [number, number],
/**
 * Such as `1–0`.
 */
result: string | null, offer: Offer, };

/**
 * What can be done with a game.
 */
type Offer = { "kind": "play" } | { "kind": "resume" } | { "kind": "watch" } | { "kind": "look_through" } | { "kind": "playing_out" } | { "kind": "switch", profile: number, name: string, } | { "kind": "wait" };

type BracketRound = { title: string, ties: Array<TieView>, };

type TieView = { players: [number | null, number | null],
/**
 * Empty until they have played.
 */
scores: [string, string], winner: number | null, is_bye: boolean, };

type TableRow = { place: number, entrant: number,
/**
 * Such as `+2 =1 −0`.
 */
record: string, points: string, };

type StudyRow = { id: string, title: string,
/**
 * Such as `24 half-moves · 2026-01-31`.
 */
details: string,
/**
 * Of the position that was last worked on.
 */
fen: string, };

type StudyView = { id: string, title: string,
/**
 * The side that starts at the bottom of the board.
 */
near: Color,
/**
 * The game that it is about.
 */
game: string | null,
/**
 * The start comes first.
 */
nodes: Array<StudyNode>,
/**
 * The id and the name of each character whose odds can be asked for.
 */
characters: Array<[string, string]>,
/**
 * Likewise of each set of games whose opening tree can be shown.
 */
trees: Array<[string, string]>,
/**
 * Those that can be asked for, and those of a row's `trend`.
 */
ratings: Array<number>, trend_ratings: Array<number>, };

type StudyNode = { uci: string,
/**
 * The move's number, such as `3...`.
 */
label: string, san: string,
/**
 * `??`, `?`, `?!`, `!?`, `!`, `!!` or nothing.
 */
mark: string, comment: string,
/**
 * Places in `nodes`. The first goes on with this line, and the others start variations.
 */
next: Array<number>, };

/**
 * The position at a client's cursor, with all that has been found there so far.
 */
type PositionView = {
/**
 * The cursor's line, and as much of it as the study has.
 */
asked: string | null, line: string, picture: Picture, legal_moves: Array<LegalMove>,
/**
 * Such as `White to move` or `Checkmate`.
 */
status: string, opening: string | null, evaluation: Evaluation | null, lines: Array<EngineLine>,
/**
 * That of the lines, in half-moves.
 */
depth: number, is_deepening: boolean,
/**
 * Whose odds these are. A character that is gone gives way to people.
 */
rating: number, character: string | null,
/**
 * Every legal move, the likeliest first.
 */
moves: Array<MoveRow>,
/**
 * Of the move that has led here.
 */
explained: Explained | null, book: BookView | null, };

/**
 * Both are for White.
 */
type Evaluation = {
/**
 * Such as `+0.3`, `#-2` or `1-0`.
 */
score: string,
/**
 * In percent.
 */
chance: number, };

type EngineLine = { score: string, moves: Array<LineMove>, };

type LineMove = {
/**
 * With its number where a line has that, such as `3. Bb5`.
 */
text: string, uci: string, squares: [string, string], };

/**
 * What the coach makes of a move.
 */
type Explained = {
/**
 * Such as `18. Qh3`.
 */
title: string,
/**
 * `??`, `?`, `?!` or nothing.
 */
mark: string, sentence: string,
/**
 * From the position after the move, and from the one before it.
 */
refutation: Array<LineMove>, better: Array<LineMove>, };

type MoveRow = { san: string, uci: string,
/**
 * Whether it is likely, among the engine's best, or in the study.
 */
is_notable: boolean,
/**
 * From 0 to 1, and such as `40%` or `few`.
 */
share: number, share_text: string,
/**
 * Its share at each of the study's `trend_ratings`. This and the rest come a moment later.
 */
trend: Array<number>,
/**
 * For White.
 */
score: string | null,
/**
 * The mover's in percent: against the best reply, and against those that these players make.
 */
chances: [number, number] | null, trap: Trap | null, };

type Trap = { sentence: string,
/**
 * The move, the reply that falls for it, and what follows.
 */
moves: Array<LineMove>, };
