//! Chooses what a personality says. It sees the move only after it is chosen.

use std::collections::HashSet;

use rand::{Rng, RngExt, seq::IteratorRandom};

use super::{Occasion, Personality};
use crate::{
    board::{Color, Move, Role},
    eval::winning_chance,
    game::Game,
    search::Line,
    tactics::PositionFeatures,
};

/// It speaks on at most one move in this many.
const SPACING: u32 = 4;
/// Own moves of silence before a routine capture or check is remarked on, and before small talk.
const ROUTINE_SILENCE: u32 = 7;
const SMALL_TALK_SILENCE: u32 = 10;
/// In points of winning chance.
const SWING: f32 = 15.0;
const CLEAR_LEAD: f32 = 12.0;

/// What has been seen and said in one game.
#[derive(Clone, Default)]
pub(crate) struct Commentator {
    used: HashSet<String>,
    moves: u32,
    last_spoken: u32,
    has_taken_leave: bool,
    /// The position that its last move led to, and its winning chance then.
    last: Option<(u64, f32)>,
    /// Whether it was last clearly ahead or clearly behind.
    was_ahead: Option<bool>,
}

impl Commentator {
    /// What to say, if anything, on playing the first move of this line.
    pub fn remark(
        &mut self,
        personality: &Personality,
        game: &Game,
        line: &Line,
        rng: &mut impl Rng,
    ) -> Option<String> {
        let (position, mv) = (game.position(), line.moves[0]);
        let chance = winning_chance(line.score.0);
        let turn = self.note_fortune(chance);
        let follows = |&(hash, _): &(u64, f32)| {
            game.recent_move(0).is_some_and(|(before, _)| before.hash() == hash)
        };
        let swing = self
            .last
            .replace((position.after(mv).hash(), chance))
            .filter(follows)
            .map_or(0.0, |(_, earlier)| chance - earlier);
        self.moves += 1;
        let silence = self.moves - self.last_spoken;

        let occasion = if let Some(ending) = ending(game, line) {
            // Last words may follow closely on others, if the game as a whole has room for them.
            let has_room = self.used.len() as u32 * SPACING < self.moves;
            return if has_room { self.take_leave(personality, ending, rng) } else { None };
        } else if self.moves == 1 && position.move_number() <= 10 {
            Occasion::Greeting
        } else if self.last_spoken > 0 && silence < SPACING || self.has_taken_leave {
            return None;
        } else {
            let is_unspoken = |occasion: &Occasion| {
                personality
                    .lines
                    .get(occasion)
                    .is_some_and(|lines| lines.iter().any(|line| !self.used.contains(line)))
            };
            // A fall counts as its own mistake only once the opponent has shown it up.
            let is_punished =
                game.recent_move(0).is_some_and(|(before, last)| before.is_noisy(last))
                    || position.in_check();
            let occasions = [
                (line.score.mate().is_some_and(|moves| moves > 0), Some(Occasion::Mate)),
                (
                    is_sacrifice(game, line) && chance > 40.0 && swing > -SWING,
                    Some(Occasion::Sacrifice),
                ),
                (true, turn),
                (swing >= SWING, Some(Occasion::Blunder)),
                (swing <= -SWING && is_punished, Some(Occasion::Mistake)),
                (
                    silence >= ROUTINE_SILENCE
                        && position.victim(mv).is_some()
                        && position.exchange_value(mv) >= 0,
                    Some(Occasion::Capture),
                ),
                (
                    silence >= ROUTINE_SILENCE && position.after(mv).in_check(),
                    Some(Occasion::Check),
                ),
                (silence >= SMALL_TALK_SILENCE && rng.random_bool(0.5), Some(Occasion::Play)),
            ];
            occasions
                .into_iter()
                .filter_map(|(applies, occasion)| occasion.filter(|_| applies))
                .find(is_unspoken)?
        };
        let piece = if occasion == Occasion::Capture {
            position.victim(mv)
        } else {
            Some(position.mover(mv).role())
        };
        self.say(personality, occasion, piece, rng)
    }

    /// What to say when the game has ended, unless that has been said.
    pub fn farewell(
        &mut self,
        personality: &Personality,
        side: Color,
        winner: Option<Color>,
        rng: &mut impl Rng,
    ) -> Option<String> {
        self.take_leave(personality, Occasion::ending(side, winner), rng)
    }

    fn take_leave(
        &mut self,
        personality: &Personality,
        ending: Occasion,
        rng: &mut impl Rng,
    ) -> Option<String> {
        if std::mem::replace(&mut self.has_taken_leave, true) {
            None
        } else {
            self.say(personality, ending, None, rng)
        }
    }

    /// A turn of fortune, if this chance is one.
    fn note_fortune(&mut self, chance: f32) -> Option<Occasion> {
        let is_ahead = ((chance - 50.0).abs() >= CLEAR_LEAD).then_some(chance > 50.0)?;
        (self.was_ahead.replace(is_ahead)? != is_ahead).then_some(if is_ahead {
            Occasion::Comeback
        } else {
            Occasion::Setback
        })
    }

    fn say(
        &mut self,
        personality: &Personality,
        occasion: Occasion,
        piece: Option<Role>,
        rng: &mut impl Rng,
    ) -> Option<String> {
        let line = personality
            .lines
            .get(&occasion)?
            .iter()
            .filter(|&line| !self.used.contains(line))
            .choose(rng)?;
        self.used.insert(line.clone());
        self.last_spoken = self.moves;
        Some(line.replace("{piece}", piece.map_or("piece", Role::name)))
    }
}

/// How the game ends, if it does so with this move or the reply.
fn ending(game: &Game, line: &Line) -> Option<Occasion> {
    let mut next = game.clone();
    next.push(line.moves[0]);
    let outcome = next
        .outcome_with_claims()
        .map(|outcome| Occasion::ending(game.position().turn(), outcome.winner()));
    outcome.or((line.score.mate() == Some(-1)).then_some(Occasion::Loss))
}

/// Whether the move gives up material that the expected line takes and does not at once return.
fn is_sacrifice(game: &Game, line: &Line) -> bool {
    let (position, us) = (game.position(), game.position().turn());
    let balance = |moves: &[Move]| {
        let end = moves.iter().fold(position.clone(), |position, &mv| position.after(mv));
        end.material_lead(us)
    };
    position.exchange_value(line.moves[0]) < 0
        && !PositionFeatures::of(game).is_recapture(line.moves[0])
        && line.moves.len() >= 2
        && balance(&line.moves[..line.moves.len().min(3)]) < balance(&[])
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::search::Score;

    /// What White says in a game, given its score at each move; each line is its occasion's key.
    fn remarks(moves: &str, scores: &[i32]) -> Vec<(usize, String)> {
        let lines =
            Occasion::ALL.map(|occasion| (occasion, vec![format!("{} {{piece}}", occasion.key())]));
        let personality = Personality { lines: lines.into(), ..Personality::default() };
        let (mut game, mut commentator) = (Game::of("", moves), Commentator::default());
        let (all, mut rng) = (game.moves().to_vec(), Xoshiro256PlusPlus::seed_from_u64(1));
        let remark = |(turn, &score): (usize, &i32)| {
            game.go_to(2 * turn);
            let line = Line { moves: all[2 * turn..].to_vec(), score: Score(score), depth: 1 };
            Some((turn + 1, commentator.remark(&personality, &game, &line, &mut rng)?))
        };
        scores.iter().enumerate().filter_map(remark).collect()
    }

    #[test]
    fn lines_answer_what_happened() {
        let legal = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 dxe5 a3";
        let fifth =
            |moves, before, after| remarks(moves, &[20, 20, before, before, after]).remove(1);
        assert_eq!(fifth(legal, 20, 90), (5, "sacrifice knight".into()));
        let quiet = "e4 e5 Nf3 d6 Bc4 Bg4 a3 Bxf3 Qxf3";
        assert_eq!(fifth(quiet, 20, 400).1, "blunder queen");
        assert_eq!(fifth(quiet, 20, -400).1, "mistake queen");
        assert_eq!(fifth(quiet, -300, 300).1, "comeback queen");
        assert_eq!(fifth(quiet, 300, -300).1, "setback queen");
        assert_eq!(remarks(quiet, &[20; 5]), [(1, "greeting pawn".into())]);
        let mate = remarks("e4 e5 a3 a6 Bc4 Nc6 Qh5 Nf6 Qxf7#", &[20, 400, -400, 400, 31_999]);
        assert_eq!(mate[1..], [(5, "win piece".into())]);
    }
}
