//! Chooses what a personality says. It sees the move only after it is chosen.

use std::collections::HashSet;

use rand::{Rng, RngExt, seq::IteratorRandom};

use super::{
    Occasion, Personality,
    moment::{Fortune, Moment, opening},
    occasion::Mentions,
};
use crate::chess::{
    board::{Color, Move},
    game::Game,
};

/// It speaks on at most one move in this many.
const SPACING: u32 = 4;
/// Own moves of silence before a routine capture or check is remarked on, and before small talk.
const ROUTINE_SILENCE: u32 = 6;
const SMALL_TALK_SILENCE: u32 = 9;
/// How often it names the opening when it can, and how often it recalls the last game.
const NAMES_OPENING: f64 = 0.4;
const RECALLS: f64 = 0.7;

/// What has been seen and said in one game.
#[derive(Clone, Default, serde::Deserialize, serde::Serialize)]
#[serde(default)]
pub struct Commentator {
    /// How its last game against this opponent ended, as the occasion for a greeting.
    pub last_game: Option<Occasion>,
    /// That of its last remark.
    pub occasion: Option<Occasion>,
    used: HashSet<String>,
    moves: u32,
    last_spoken: u32,
    has_named_opening: bool,
    has_taken_leave: bool,
    /// The hash of the position that its last move led to.
    last_position: u64,
    fortune: Fortune,
}

impl Commentator {
    /// For a game in which it has made so many moves already, and so does not greet again.
    pub fn after_moves(moves: u32) -> Self {
        Self { moves, ..Self::default() }
    }

    /// What to say, if anything, on playing this move. Without `may_search` it judges nothing.
    pub fn remark(
        &mut self,
        personality: &Personality,
        game: &Game,
        mv: Move,
        may_search: bool,
        rng: &mut impl Rng,
    ) -> Option<String> {
        if personality.lines.is_empty() {
            return None;
        }
        let (position, mut next) = (game.position(), game.clone());
        next.push(mv);
        self.has_taken_leave = false;
        if let Some(outcome) = next.outcome() {
            return self.farewell(personality, position.turn(), outcome.winner(), rng);
        }
        // After a take-back or a jump, what it remembers is of another game.
        let last = std::mem::replace(&mut self.last_position, next.position().hash());
        if game.recent_move(0).is_none_or(|(before, _)| before.hash() != last) || !may_search {
            self.fortune = Fortune::default();
        }
        self.moves += 1;
        let silence = self.moves - self.last_spoken;
        let mover = Mentions::of_move(position, mv);
        if self.moves == 1 && position.move_number() <= 10 {
            let recalled = self.last_game.filter(|_| rng.random_bool(RECALLS));
            return [recalled, Some(Occasion::Greeting)]
                .into_iter()
                .flatten()
                .find_map(|occasion| self.say(personality, occasion, &mover, rng));
        }
        let is_heard = self.last_spoken == 0 || silence >= SPACING;
        let mut occasions = if may_search {
            Moment::new(game, mv).verdicts(&mut self.fortune, is_heard)?
        } else {
            Vec::new()
        };
        if !is_heard {
            return None;
        }
        if mv.promotion().is_some() {
            occasions.push((Occasion::Promotion, Mentions { piece: mv.promotion(), ..mover }));
        }
        let may_name = !self.has_named_opening && may_search && rng.random_bool(NAMES_OPENING);
        if let Some(name) = may_name.then(|| opening(game, mv)).flatten() {
            occasions.push((Occasion::Opening, Mentions { opening: Some(name), ..mover }));
        }
        if silence >= ROUTINE_SILENCE {
            let victim = position.victim(mv).filter(|_| position.exchange_value(mv) >= 0);
            occasions
                .extend(victim.map(|_| (Occasion::Capture, Mentions { piece: victim, ..mover })));
            occasions.extend(next.position().in_check().then_some((Occasion::Check, mover)));
            occasions.extend(mv.is_castle().then_some((Occasion::Castle, mover)));
        }
        if silence >= SMALL_TALK_SILENCE && !position.is_noisy(mv) && rng.random_bool(0.5) {
            occasions.push((Occasion::Play, mover));
        }
        occasions
            .into_iter()
            .find_map(|(occasion, mentions)| self.say(personality, occasion, &mentions, rng))
    }

    /// What to say when the game has ended, unless that has been said.
    pub fn farewell(
        &mut self,
        personality: &Personality,
        side: Color,
        winner: Option<Color>,
        rng: &mut impl Rng,
    ) -> Option<String> {
        if std::mem::replace(&mut self.has_taken_leave, true) {
            return None;
        }
        self.say(personality, Occasion::ending(side, winner), &Mentions::default(), rng)
    }

    fn say(
        &mut self,
        personality: &Personality,
        occasion: Occasion,
        mentions: &Mentions,
        rng: &mut impl Rng,
    ) -> Option<String> {
        let unused =
            personality.lines.get(&occasion)?.iter().filter(|&line| !self.used.contains(line));
        let (line, text) =
            unused.filter_map(|line| Some((line, mentions.fill(line)?))).choose(rng)?;
        self.used.insert(line.clone());
        self.last_spoken = self.moves;
        self.occasion = Some(occasion);
        self.has_named_opening |= occasion == Occasion::Opening;
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    /// What one side says at its last move of a game, after it has long been silent.
    fn last_remark(fen: &str, moves: &str) -> Option<String> {
        let line = |occasion: Occasion| match occasion {
            Occasion::Tactic => "tactic {tactic} {square}".into(),
            _ => format!("{} {{piece}}", occasion.key()),
        };
        let judged = &Occasion::ALL[Occasion::Sacrifice as usize..];
        let lines =
            judged.iter().filter(|&&one| one != Occasion::Check).map(|&one| (one, vec![line(one)]));
        let personality = Personality { lines: lines.collect(), ..Personality::default() };
        let (mut game, mut commentator) = (Game::of(fen, moves), Commentator::default());
        let (all, mut rng, mut said) =
            (game.moves().to_vec(), Xoshiro256PlusPlus::seed_from_u64(1), None);
        for ply in ((all.len() - 1) % 2..all.len()).step_by(2) {
            game.go_to(ply);
            (commentator.moves, commentator.last_spoken) = (4, 0);
            commentator.used.clear();
            said = commentator.remark(&personality, &game, all[ply], true, &mut rng);
        }
        said
    }

    #[test]
    fn lines_answer_what_is_on_the_board() {
        for (moves, said) in [
            ("e4 e5 Nf3 Qh4 Nxh4", Some("blunder queen")),
            ("e4 e5 Nf3 Qh4 a3", None),
            ("e4 e5 Nf3 Nc6 Bb5", None),
            ("e4 e5 Nf3 Nc6 Ng5 Qxg5 Nc3", Some("mistake knight")),
            ("d4 d5 Nc3 e6 Bf4 Qd7 Nb5 h6 Nxc7+", Some("tactic fork c7")),
            ("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+", Some("mate bishop")),
            ("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", Some("win piece")),
        ] {
            assert_eq!(last_remark("", moves).as_deref(), said, "{moves}");
        }
    }

    #[test]
    fn it_gives_away_neither_a_mate_nor_a_piece_that_it_has_left_to_be_found() {
        assert_eq!(last_remark("", "e4 e5 Bc4 Nc6 Qh5 Nf6"), None);
        assert_eq!(last_remark("", "e4 e5 Nf3 Nc6 Ng5"), None);
    }
}
