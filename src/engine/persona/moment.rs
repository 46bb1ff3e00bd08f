//! What is true of a game at a personality's move, by a search of its own.
//!
//! A weak level misjudges the game, so its own scores say nothing here.

use super::{Occasion, occasion::Mentions};
use crate::{
    chess::{
        board::{Move, Role},
        game::Game,
        openings::Opening,
    },
    engine::{
        eval::winning_chance,
        search::{Job, Limits, Line, Score, Searcher, Signals},
        tactics::{Combination, Judgement, PositionFeatures, Theme, sacrificed},
    },
};

const TABLE_KB: usize = 256;
/// A glance finds what may be worth a word, and a check decides.
const GLANCE_NODES: u64 = 1500;
const CHECK_NODES: u64 = 12_000;
/// In points of winning chance.
const SWING: f32 = 20.0;
const CLEAR_LEAD: f32 = 15.0;
const SOUND: f32 = 4.0;
/// A longer mate is not announced.
const LONGEST_MATE: i32 = 4;
/// The half-moves at which the opening is worth naming.
const OPENING_PLIES: std::ops::Range<usize> = 5..16;

/// A move that has been chosen, with the searches that judge it.
pub(super) struct Moment<'a> {
    game: &'a Game,
    mv: Move,
    searcher: Searcher,
}

/// What it remembers from move to move.
#[derive(Clone, Copy, Default, serde::Deserialize, serde::Serialize)]
#[serde(default)]
pub(super) struct Fortune {
    /// Its winning chance after each of its last two moves, the later first.
    chances: [Option<f32>; 2],
    /// Whether it was last clearly ahead or clearly behind.
    was_ahead: Option<bool>,
}

impl<'a> Moment<'a> {
    pub fn new(game: &'a Game, mv: Move) -> Self {
        Self { game, mv, searcher: Searcher::new(TABLE_KB) }
    }

    /// The best line this many half-moves before the move.
    fn line_before(&mut self, back: usize) -> Option<Line> {
        let mut game = self.game.clone();
        _ = game.go_to(game.moves().len().checked_sub(back)?);
        self.search(&game, CHECK_NODES)
    }

    /// The opponent's best answer to the move.
    fn reply(&mut self, nodes: u64) -> Option<Line> {
        let mut game = self.game.clone();
        game.push(self.mv);
        self.search(&game, nodes)
    }

    fn search(&mut self, game: &Game, nodes: u64) -> Option<Line> {
        let (limits, signals) = (Limits::nodes(nodes), Signals::default());
        self.searcher.search_for_line(&Job::plain(game, &limits, &signals))
    }

    /// What the scores make worth saying, the most pressing first; `None` if it had better be silent.
    /// Without `is_heard` it only keeps up with the game.
    pub fn verdicts(
        &mut self,
        fortune: &mut Fortune,
        is_heard: bool,
    ) -> Option<Vec<(Occasion, Mentions)>> {
        let (position, mv) = (self.game.position(), self.mv);
        let glance = self.reply(GLANCE_NODES)?;
        let chance = winning_chance(-glance.score.0);
        let earlier = std::mem::replace(&mut fortune.chances, [Some(chance), None]);
        fortune.chances[1] = earlier[0];

        let has_turned = lead(chance).is_some()
            && fortune.was_ahead.is_some()
            && lead(chance) != fortune.was_ahead;
        let swing =
            earlier.iter().flatten().map(|earlier| (chance - earlier).abs()).fold(0.0, f32::max);
        let is_eventful = has_turned
            || swing >= 0.75 * SWING
            || glance.score.mate().is_some()
            || position.exchange_value(mv) < 0;
        let is_new_lead = lead(chance).is_some() && fortune.was_ahead.is_none();
        if !(is_eventful && is_heard || has_turned || is_new_lead) {
            return Some(Vec::new());
        }

        let reply = self.reply(CHECK_NODES)?;
        let chance = winning_chance(-reply.score.0);
        fortune.chances[0] = Some(chance);
        let was_ahead = fortune.was_ahead;
        fortune.was_ahead = lead(chance).or(was_ahead);
        if !is_heard {
            return Some(Vec::new());
        }
        self.judge(&reply, was_ahead, earlier)
    }

    /// The verdicts on an eventful move, given the opponent's best answer.
    fn judge(
        &mut self,
        reply: &Line,
        was_ahead: Option<bool>,
        earlier: [Option<f32>; 2],
    ) -> Option<Vec<(Occasion, Mentions)>> {
        let (position, mv) = (self.game.position(), self.mv);
        let (reached, chance) = (-reply.score, winning_chance(-reply.score.0));
        // Any word about its fortunes would tell the opponent that there is something to find.
        let pending =
            Combination::of(&[position.clone(), position.after(mv)], &reply.moves, reply.score);
        if chance < 50.0
            && pending.is_some_and(|line| line.mate.is_some() || line.gain_since(position) > 0)
        {
            return None;
        }
        let best = self.line_before(0)?;
        let is_sound = winning_chance(best.score.0) - chance < SOUND || best.moves[0] == mv;
        let line: Vec<Move> = std::iter::once(mv).chain(reply.moves.iter().copied()).collect();
        let mover = Mentions::of_move(position, mv);
        let mut verdicts = Vec::new();
        if reached.mate().is_some_and(|moves| (1..LONGEST_MATE).contains(&moves)) {
            verdicts.push((Occasion::Mate, mover));
        }
        let is_offer = sacrificed(position, &line) >= 2 * Role::Pawn.value();
        if is_offer
            && is_sound
            && chance > 50.0
            && !PositionFeatures::of(self.game).is_recapture(mv)
        {
            verdicts.push((Occasion::Sacrifice, mover));
        }
        if let Some(tactic) = self.tactic(&line, reached).filter(|_| is_sound && chance > 50.0) {
            verdicts.push((Occasion::Tactic, Mentions { tactic: Some(tactic.name()), ..mover }));
        }
        match (was_ahead, lead(chance)) {
            (Some(false), Some(true)) => verdicts.push((Occasion::Comeback, mover)),
            (Some(true), Some(false)) => verdicts.push((Occasion::Setback, mover)),
            _ => {}
        }
        verdicts.extend(self.error(best.score, reached, is_sound, earlier));
        Some(verdicts)
    }

    /// A motif that the move itself puts on the board, and that wins.
    fn tactic(&self, line: &[Move], reached: Score) -> Option<Theme> {
        let combination = Combination::of(self.game.positions(), line, Score(0))
            .filter(|_| reached.mate().is_none())?;
        let theme = combination.findings.first().filter(|finding| finding.ply == 0)?.motif.theme();
        matches!(theme, Theme::Fork | Theme::Pin | Theme::Skewer | Theme::DiscoveredAttack)
            .then_some(theme)
    }

    /// The opponent's blunder that the move makes use of, or its own that has just been punished.
    fn error(
        &mut self,
        best: Score,
        reached: Score,
        is_sound: bool,
        earlier: [Option<f32>; 2],
    ) -> Option<(Occasion, Mentions)> {
        let (before, last) = self.game.recent_move(0)?;

        let chance = winning_chance(reached.0);
        if is_sound && chance - earlier[0]? >= SWING / 2.0 {
            let theirs = self.line_before(1)?;
            let loss = winning_chance(theirs.score.0) - winning_chance(-best.0.min(reached.0));
            let mentions = Mentions::of_move(before, last);
            let is_blunder =
                loss >= SWING && Judgement::of(theirs.score, -reached) == Some(Judgement::Blunder);
            return (is_blunder && theirs.moves[0] != last)
                .then_some((Occasion::Blunder, mentions));
        }
        let lost = before
            .victim(last)
            .filter(|_| earlier[1].is_some_and(|then| then - chance >= SWING))?;
        let own = self.line_before(2)?;
        let mentions = Mentions { piece: Some(lost), ..Mentions::of_move(before, last) };
        (winning_chance(own.score.0) - winning_chance(best.0) >= SWING)
            .then_some((Occasion::Mistake, mentions))
    }
}

/// Whether it is ahead, if either side clearly is.
fn lead(chance: f32) -> Option<bool> {
    ((chance - 50.0).abs() >= CLEAR_LEAD).then_some(chance > 50.0)
}

/// The name of the opening, early in a game, if it says more than which pawn has moved.
pub(super) fn opening(game: &Game, mv: Move) -> Option<&'static str> {
    if !OPENING_PLIES.contains(&game.moves().len()) {
        return None;
    }
    let mut game = game.clone();
    game.push(mv);
    Opening::of(&game)
        .map(Opening::family)
        .filter(|family| !family.ends_with("Pawn Game") && !family.ends_with("Pawn Opening"))
}
