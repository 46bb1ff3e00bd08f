//! A position under study: the engine's lines as they deepen, and how its moves fare among people.

use std::sync::Arc;

use super::Analyst;
use crate::{
    chess::{board::Move, game::Game},
    engine::{
        controller::{DEFAULT_HASH_MB, Engine, Settings},
        eval::winning_chance,
        human::{MoveOdds, human_odds},
        persona::Personality,
        search::{Job, Limits, Line, Progress, Score, Searcher, Signals},
    },
};

const LINES: usize = 3;
const MOVE_NODES: u64 = 20_000;
const RARE_REPLY_NODES: u64 = 6_000;
/// The replies that are searched: the likeliest few, down to this share.
const REPLIES: usize = 6;
const LEAST_REPLY: f64 = 0.03;
/// A slip is a reply of this share, which gives away this many points of winning chance.
const SLIP_SHARE: f32 = 0.1;
const SLIP_LOSS: f32 = 10.0;
/// In a trap it leaves the mover this many more than best play would.
const TRAP_GAIN: f32 = 5.0;

/// Tells the best few lines after each depth that is finished.
pub fn best_lines(game: &Game, limits: &Limits, signals: &Signals, tell: &mut dyn FnMut(&[Line])) {
    let job = Job { lines: LINES, ..Job::plain(game, limits, signals) };
    // Clearing the pages of a large table would take longer than a short search.
    let kilobytes = limits.nodes.map_or(DEFAULT_HASH_MB << 10, |_| 1 << 10);
    Searcher::new(kilobytes).search(&job, &mut |progress| {
        if let Progress::Iteration(report) = progress {
            tell(&report.lines);
        }
    });
}

/// Whose moves are guessed: a character's, or those of people at large.
pub struct Players(Option<Box<Engine>>);

/// How a move fares against some players.
pub struct Prospect {
    /// For the mover, with best play.
    pub score: Score,
    /// The points of winning chance that their reply gives away, on average.
    pub gain: f32,
    /// The likely reply that gives away most.
    pub slip: Option<Slip>,
}

pub struct Slip {
    pub reply: Move,
    pub share: f32,
    /// The first mover's, after that reply.
    pub punishment: Line,
}

/// Whether a slip that leads to this score makes a trap of a move, given the scores of that move
/// and of the best one. Those may come from deeper searches.
pub fn is_trap(after_slip: Score, own: Score, best: Score) -> bool {
    let [after_slip, own, best] = [after_slip, own, best].map(|score| winning_chance(score.0));
    after_slip >= (own + SLIP_LOSS).max(best + TRAP_GAIN)
}

/// The mover's winning chance in practice, given a prospect and a score that may be deeper.
pub fn practical_chance(score: Score, prospect: Score, gain: f32) -> f32 {
    let (chance, shallow) = (winning_chance(score.0), winning_chance(prospect.0));
    // Mistakes give a share of what is left to gain.
    chance + (100.0 - chance) * gain / (100.0 - shallow)
}

impl Players {
    pub fn new(character: Option<Arc<Personality>>) -> Self {
        let engine = |personality| Engine::new(Settings { personality, ..Settings::default() });
        Self(character.map(|personality| engine(personality).into()))
    }

    /// Every legal move, the likeliest first.
    pub fn odds(&mut self, game: &Game, rating: u32) -> Vec<MoveOdds> {
        match &mut self.0 {
            _ if !game.position().has_legal_move() => Vec::new(),
            Some(engine) => {
                engine.set_rating(Some(rating));
                engine.move_odds(game)
            }
            None => human_odds(game, rating),
        }
    }

    /// The mover is taken to play well from there on, so only their next move counts.
    pub fn prospect(
        &mut self,
        game: &Game,
        mv: Move,
        rating: u32,
        analyst: &mut Analyst,
    ) -> Prospect {
        let best = analyst.reply(game, mv, &Limits::nodes(MOVE_NODES));
        let mut prospect = Prospect { score: -best.score, gain: 0.0, slip: None };
        let Some(&best_reply) = best.moves.first() else { return prospect };
        let mut after = game.clone();
        after.push(mv);
        let (mut covered, mut worst) = (0.0, 0.0);
        for odds in self.odds(&after, rating).into_iter().take(REPLIES) {
            let (reply, share) = (odds.mv, odds.probability as f32);
            if covered > 0.0 && odds.probability < LEAST_REPLY {
                break;
            }
            covered += share;
            if reply == best_reply {
                continue;
            }
            let nodes = if share >= SLIP_SHARE { MOVE_NODES } else { RARE_REPLY_NODES };
            let punishment = analyst.reply(&after, reply, &Limits::nodes(nodes));
            let loss = winning_chance(punishment.score.0) - winning_chance(prospect.score.0);
            prospect.gain += share * loss.max(0.0);
            if share >= SLIP_SHARE && loss >= SLIP_LOSS && share * loss > worst {
                (worst, prospect.slip) = (share * loss, Some(Slip { reply, share, punishment }));
            }
        }
        // The rare replies are taken to be as good as the others.
        Prospect { gain: prospect.gain / covered.max(f32::EPSILON), ..prospect }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prospect(moves: &str, rating: u32) -> Prospect {
        let mut game = Game::of("", moves);
        let mv = game.moves()[game.moves().len() - 1];
        game.step_back();
        Players::new(None).prospect(&game, mv, rating, &mut Analyst::default())
    }

    #[test]
    fn a_trap_pays_against_weak_players_and_far_less_against_strong_ones() {
        let legal = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5";
        let [weak, strong] = [800, 2400].map(|rating| prospect(legal, rating));
        assert!(weak.gain > strong.gain + 2.0, "{} {}", weak.gain, strong.gain);
        let slip = weak.slip.unwrap();
        assert_eq!(slip.reply.uci(false), "g4d1");
        assert!(is_trap(slip.punishment.score, weak.score, weak.score));
    }

    #[test]
    fn what_a_deeper_search_finds_anyway_is_no_gain() {
        assert!(!is_trap(Score(580), Score(570), Score(570)));
        assert!(practical_chance(Score(470), Score(100), 15.0) < 92.0);
    }

    #[test]
    fn a_mate_needs_no_reply_and_a_character_plays_its_own_openings() {
        let mate = prospect("f3 e5 g4 Qh4", 1500);
        assert_eq!((mate.score, mate.gain), (-Score::MATED, 0.0));
        let odds = Players::new(Some(Personality::named("Fischer").unwrap().into()))
            .odds(&Game::default(), 2000);
        assert!(odds[0].mv.uci(false) == "e2e4" && odds[0].probability > 0.8);
        assert!((odds.iter().map(|one| one.probability).sum::<f64>() - 1.0).abs() < 1e-6);
    }
}
