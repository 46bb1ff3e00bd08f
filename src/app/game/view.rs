//! What a front end is shown of a game.

use super::{
    LiveGame, legal_moves,
    picture::{legal_move, premoves},
    squares,
};
use crate::{
    app::{
        Actor, Sides, YOU, clock,
        standing::Standing,
        view::{
            AidView, ClockView, Crowns, Fate, GameView, OutcomeView, PlayerView, ReviewView,
            SideReview, Source,
        },
    },
    chess::{
        board::{Color, Handicap},
        openings::Opening,
        pgn::GameResult,
    },
    coach::Review,
    engine::{eval::winning_chance, tactics::Judgement},
};

impl LiveGame {
    /// `standing` is the profile's, where games count for it.
    pub fn view(
        &self,
        actor: Actor,
        standing: Option<&Standing>,
        emblems: &Sides<String>,
    ) -> GameView {
        let (state, position, chess960) = (&self.state, self.game.position(), self.record.chess960);
        let own_sides = self.sides_of(actor);
        let is_played = !self.is_over() && !own_sides.is_empty() && self.free_side().is_none();
        let is_own_turn = own_sides.contains(&self.turn());
        let can_move = is_played && is_own_turn && self.check_turn(self.turn()).is_ok();
        let (is_waiting, allows_help) = (is_played && !is_own_turn, !state.is_shared());
        let players = Sides::from_fn(|side| PlayerView {
            name: self.name(side),
            title: state.players[side].title(&self.owner),
            emblem: emblems[side].clone(),
            is_person: self.is_person(side),
            is_to_move: !self.is_over() && self.turn() == side,
        });
        let aid = (state.has_aid && can_move).then(|| AidView::of(position));
        let warned = state.advice.warned.last().and_then(|text| position.parse_uci(text));
        GameView {
            id: self.id.clone(),
            turn: state.turn,
            pairing: format!("White: {}. Black: {}.", players.white.title, players.black.title),
            players,
            near: self.near(&own_sides),
            actor: if is_own_turn { Some(self.turn()) } else { own_sides.first().copied() },
            nodes: self.nodes(),
            plies: self.plies(),
            legal_moves: if can_move { legal_moves(position, chess960) } else { Vec::new() },
            premoves: if is_waiting { premoves(position, chess960) } else { Vec::new() },
            status: self.status(&own_sides),
            verdict: state.verdict(&self.owner),
            outcome: self.outcome(&own_sides, standing),
            opening: match Handicap::of(&self.record.start) {
                _ if chess960 => Some("Chess960".into()),
                Some((handicap, giver)) => {
                    Some(format!("{giver} gives odds of a {}", handicap.name()))
                }
                None => Opening::of(&self.game).map(|opening| opening.to_string()),
            },
            message: match self.game.outcome_with_claims() {
                Some(rule) if is_played && state.advice.message.is_empty() => {
                    format!("A draw can be claimed by {rule}.")
                }
                _ if state.is_shared() && own_sides.is_empty() && !self.is_over() => {
                    "You are watching. Each side is played from the device that took it.".into()
                }
                _ if state.advice.message.is_empty() => {
                    aid.as_ref().map_or(String::new(), |aid| aid.text.clone())
                }
                _ => state.advice.message.clone(),
            },
            hint: self.hint().filter(|_| state.advice.is_hint_shown).map(squares),
            warned: warned.map(|mv| legal_move(mv, chess960)),
            draw_offer: state.draw_offer.filter(|&side| own_sides.contains(&!side)),
            is_over: self.is_over(),
            is_rated: state.is_rated,
            has_begun: self.has_begun(),
            has_tutor: state.has_tutor,
            has_aid: state.has_aid,
            aid,
            tournament: state.tournament.clone(),
            allows_help,
            can_join: own_sides.is_empty() && self.free_side().is_some(),
            can_undo: is_played && allows_help && self.last_turn().is_some(),
            can_redo: is_played && allows_help && self.next_turn().is_some(),
            can_rematch: state.source == Source::Played
                && state.tournament.is_none()
                && (allows_help || !own_sides.is_empty()),
            would_abort: Sides::from_fn(|side| self.would_abort(side)),
            standing: standing.and_then(|standing| standing.text_after(&self.id)),
            is_reviewing: self.is_reviewing(),
            review: self.review.as_deref().map(|review| self.review_view(review, &own_sides)),
            trial: self.trial.as_ref().map(|trial| trial.view().into()),
            insights: self.insights.clone(),
            own_sides,
        }
    }

    pub(super) fn near(&self, own_sides: &[Color]) -> Color {
        self.state.pupil.or(own_sides.first().copied()).unwrap_or(Color::White)
    }

    /// `None` without a clock.
    pub fn clocks(&self) -> Option<Sides<ClockView>> {
        let [white, black] = Color::ALL.map(|side| self.remaining(side).map(clock::view));
        Some(Sides { white: white?, black: black? })
    }

    fn outcome(&self, own_sides: &[Color], standing: Option<&Standing>) -> Option<OutcomeView> {
        let ending = self.state.ending.as_ref()?;
        let (headline, fate) = match ending.result() {
            GameResult::Unknown => return None,
            GameResult::Draw => ("Drawn".into(), Fate::Drawn),
            GameResult::Win(side) if own_sides == [side] || self.name(side) == YOU => {
                ("You win".into(), Fate::Won)
            }
            GameResult::Win(side) => (format!("{} wins", self.name(side)), Fate::Lost),
        };
        Some(OutcomeView {
            headline,
            how: ending.how().trim().into(),
            winner: ending.winner,
            fate: (own_sides.len() == 1).then_some(fate),
            ratings: standing.and_then(|standing| standing.step(&self.id)),
            crowns: (self.state.finished(&self.id))
                .filter(|result| standing.is_some() && result.crowns() > 0)
                .map(|result| Crowns::of(&result)),
        })
    }

    fn status(&self, own_sides: &[Color]) -> String {
        let side = self.turn();
        let check = if self.game.position().in_check() { "Check! " } else { "" };
        match self.state.verdict(&self.owner) {
            Some(verdict) => verdict,
            None if self.free_side().is_some() => "Waiting for someone to join…".into(),
            None if !self.is_person(side) => format!("{} is thinking…", self.name(side)),
            None if self.state.advice.proposed.is_some() => "The tutor is looking…".into(),
            None if own_sides != [side] => format!("{check}{} to move", self.name(side)),
            None => format!("{check}Your move"),
        }
    }

    fn review_view(&self, review: &Review, own_sides: &[Color]) -> ReviewView {
        let own = own_sides.first().copied().filter(|_| own_sides.len() == 1);
        ReviewView {
            story: review.story(own, self.state.result()),
            moments: Sides::from_fn(|side| {
                review.key_moments(side).into_iter().map(|ply| ply + 1).collect()
            }),
            chances: review.scores().iter().map(|score| winning_chance(score.0).round()).collect(),
            sides: Sides::from_fn(|side| SideReview {
                accuracy: review.accuracy(side),
                rating: review
                    .estimated_rating(side, self.speed())
                    .map(|rating| rating.to_string()),
                inaccuracies: review.count(side, Judgement::Inaccuracy),
                mistakes: review.count(side, Judgement::Mistake),
                blunders: review.count(side, Judgement::Blunder),
            }),
            mistakes: self.mistakes().len(),
            recap: self.recap(),
        }
    }
}
