//! Puts a reason into a sentence.

mod deeds;
mod faults;
mod names;

use names::{listed, material, name, net_material};

use super::{Cause, Claim, Reason, material::Material};
use crate::{
    chess::{board::Color, game::numbered_line},
    engine::tactics::Placed,
};

/// Below this rating, terms are put in plain words and lines are short.
const CLUB_RATING: u32 = 1200;
const STRONG_RATING: u32 = 1800;

/// How a player is spoken to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    Plain,
    Club,
    Strong,
}

impl Voice {
    pub fn of(rating: u32) -> Self {
        match rating {
            ..CLUB_RATING => Self::Plain,
            CLUB_RATING..STRONG_RATING => Self::Club,
            _ => Self::Strong,
        }
    }

    /// The most half-moves that a sentence holds.
    fn longest_line(self) -> usize {
        [5, 7, 9][self as usize]
    }
}

/// What a sentence says of its line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    Allows,
    /// After a sentence on what is missed.
    AlsoAllows,
    Misses,
    /// After a sentence on what is allowed.
    Better,
    Threatens,
    Point,
    /// For a mate that no move could stop.
    Follows,
}

/// The side that starts a line, and who is told of it.
#[derive(Clone, Copy)]
struct Speech {
    actor: Color,
    is_plain: bool,
}

impl Reason {
    pub fn sentence(&self, frame: Frame, voice: Voice) -> String {
        let speech = Speech { actor: self.line.attacker(), is_plain: voice == Voice::Plain };
        let mut parts = Parts::default();
        for claim in &self.claims {
            parts.add(claim, speech);
        }
        // A capture is shown with its answer, and a sacrifice with the capture that it was for.
        let answered = |plies: usize| self.line.pause_from(plies).min(plies + 1);
        let plies = answered(self.plies().max(1));
        let is_repaid = plies + 2 <= voice.longest_line() && self.line.follows_sacrifice(plies);
        let plies = if is_repaid { answered(plies + 1) } else { plies };
        let plies = if parts.material.is_some() { self.plies() } else { plies };
        let most = voice.longest_line().min(self.line.moves.len());
        let is_cut = self.plies() > most;
        let least =
            self.claims.iter().map(|claim| claim.plies).filter(|&plies| plies <= most).max();
        let shown =
            if is_cut { least.unwrap_or(0).max(most.saturating_sub(2)).max(1) } else { plies }
                .min(most);
        let line = numbered_line(&self.line.positions[0], &self.line.moves[..shown]);
        parts.drop_repeated_deed();
        let subject = if frame == Frame::AlsoAllows { "It also" } else { "This" };
        let sentence = Sentence { parts, speech, frame, subject, line, is_cut };
        sentence.about_mate().unwrap_or_else(|| sentence.about_deeds())
    }
}

/// A reason's claims, sorted by the place that they take in a sentence.
#[derive(Default)]
struct Parts<'a> {
    fault: Option<&'a Claim>,
    deeds: Vec<&'a Cause>,
    material: Option<&'a Material>,
    mate: Option<&'a Cause>,
    attack: Option<String>,
}

impl<'a> Parts<'a> {
    /// The piece that the fault is about.
    fn exposed(&self) -> Option<Placed> {
        match self.fault?.cause {
            Cause::UnsafeSquare { piece, .. } => Some(piece),
            Cause::GuardLeft { square, ward, .. } | Cause::GuardBlocked { square, ward, .. } => {
                Some(Placed { role: ward?, square })
            }
            _ => None,
        }
    }

    fn drop_repeated_deed(&mut self) {
        if self.exposed().is_some() && self.material.is_some() {
            self.deeds.retain(|deed| {
                !matches!(deed, Cause::HangingPiece { .. } | Cause::Outnumbered { .. })
            });
        }
    }

    fn add(&mut self, claim: &'a Claim, speech: Speech) {
        match &claim.cause {
            Cause::Pawn(material) | Cause::Material(material) => self.material = Some(material),
            Cause::Mate { .. } | Cause::BackRankMate { .. } => self.mate = Some(&claim.cause),
            Cause::MatingAttack { attackers, squares } => {
                let pieces = listed(attackers.iter().map(|&piece| name(piece)));
                let checks = if squares.len() == 1 { "the mate" } else { "checks" };
                let squares = listed(squares.iter().map(ToString::to_string));
                let attack = format!(" The attack is by {pieces}, with {checks} on {squares}.");
                self.attack = Some(attack).filter(|_| !speech.is_plain);
            }
            cause if cause.is_fault(claim.plies) => self.fault = Some(claim),
            cause => self.deeds.push(cause),
        }
    }
}

struct Sentence<'a> {
    parts: Parts<'a>,
    speech: Speech,
    frame: Frame,
    subject: &'static str,
    line: String,
    /// Whether the line stops before all is shown.
    is_cut: bool,
}

impl Sentence<'_> {
    fn fault(&self) -> Option<String> {
        faults::phrase(&self.parts.fault?.cause, self.speech)
    }

    fn is_ignored(&self) -> bool {
        self.parts.fault.is_some_and(|fault| fault.cause == Cause::IgnoredThreat)
    }

    fn about_mate(&self) -> Option<String> {
        let (Self { subject, line, .. }, actor) = (self, self.speech.actor);
        let (kind, moves) = match *self.parts.mate? {
            Cause::BackRankMate { moves } => ("a back-rank mate", Some(moves)),
            Cause::Mate { moves } => ("mate", moves),
            _ => return None,
        };
        let mate = match moves {
            Some(1) => format!("{kind} with {line}"),
            Some(moves) if line.ends_with('#') => format!("{kind} in {moves}: {line}"),
            Some(moves) => format!("{kind} in {moves}, starting with {line}"),
            None => format!("a forced mate, starting with {line}"),
        };
        let text = match (self.frame, self.fault()) {
            _ if self.is_ignored() => format!("{subject} ignores the threat of {mate}"),
            (_, Some(fault)) => format!("{subject} {fault}, and allows {mate}"),
            (Frame::Allows | Frame::AlsoAllows, _) => format!("{subject} allows {mate}"),
            (Frame::Misses, _) => format!("This misses {mate}"),
            (Frame::Better, _) => format!("There was {mate}"),
            (Frame::Threatens, _) => format!("{actor} threatens {mate}"),
            (Frame::Point, _) => format!("The point is {mate}"),
            (Frame::Follows, _) => format!("Nothing saves the game: there follows {mate}"),
        };
        Some(format!("{text}.{}", self.parts.attack.as_deref().unwrap_or_default()))
    }

    fn about_deeds(&self) -> String {
        let (Self { subject, line, speech, .. }, actor) = (self, self.speech.actor);
        let mut deeds: Vec<String> =
            self.parts.deeds.iter().filter_map(|cause| deeds::phrase(cause, *speech)).collect();
        let shown =
            if self.is_cut { format!(", starting with {line}") } else { format!(": {line}") };
        let is_allowed = matches!(self.frame, Frame::Allows | Frame::AlsoAllows);
        let end = match self.parts.material {
            Some(won) if deeds.is_empty() && is_allowed && !self.is_ignored() => {
                return self.about_loss(won, &shown);
            }
            Some(won) if deeds.is_empty() => {
                deeds.push(format!("win {}", material(won, speech.is_plain)));
                shown
            }
            Some(won) => self.prize(won).map_or(shown, |prize| {
                let verb = if self.is_cut { "goes on to win" } else { "wins" };
                format!(": {line} {verb} {prize}")
            }),
            None => shown,
        };
        let has_comma =
            deeds.first().is_some_and(|deed| deed.contains(',') || deed.contains(" and "));
        let deeds = deeds.join(if has_comma { ", and " } else { " and " });
        match (self.frame, self.fault()) {
            (_, Some(fault)) if deeds.is_empty() => self.about_fault(&fault),
            (Frame::Better, _) if deeds.is_empty() => format!("Better was {line}."),
            _ if deeds.is_empty() => format!("{actor} answers {line}."),
            _ if self.is_ignored() => {
                format!("{subject} ignores {actor}'s threat to {deeds}{end}.")
            }
            (_, Some(fault)) => format!("{subject} {fault}, and lets {actor} {deeds}{end}."),
            (Frame::Misses, _) => format!("This misses the chance to {deeds}{end}."),
            (Frame::Better, _) => format!("Better was to {deeds}{end}."),
            (Frame::Threatens, _) => format!("{actor} threatens to {deeds}{end}."),
            (Frame::Point, _) => format!("The point is to {deeds}{end}."),
            _ => format!("{subject} lets {actor} {deeds}{end}."),
        }
    }

    fn about_fault(&self, fault: &str) -> String {
        let (Self { subject, line, .. }, actor) = (self, self.speech.actor);
        match self.parts.fault.map(|fault| &fault.cause) {
            _ if line.is_empty() => format!("{subject} {fault}."),
            Some(Cause::Repetition | Cause::FiftyMoves) => format!("{subject} {fault}."),
            Some(Cause::LostTime { .. }) => format!("{subject} {fault}: {line}."),
            _ => format!("{subject} {fault}; {actor} answers {line}."),
        }
    }

    /// For material that is lost to no tactic with a name.
    fn about_loss(&self, won: &Material, shown: &str) -> String {
        let (Self { subject, line, speech, .. }, actor) = (self, self.speech.actor);
        let lost = net_material(won, speech.is_plain);
        match (self.parts.exposed(), self.fault()) {
            (Some(piece), Some(fault)) if !self.is_cut => {
                let prize = if won.piece == Some(piece) { "it" } else { &lost };
                format!("{subject} {fault}: {line} wins {prize}.")
            }
            _ if won.is_regained => format!("{subject} lets {actor} win the material back{shown}."),
            (_, Some(fault)) => format!("{subject} {fault}, and loses {lost}{shown}."),
            _ => format!("{subject} loses {lost}{shown}."),
        }
    }

    /// What the line wins, unless the deeds have said it.
    fn prize(&self, won: &Material) -> Option<String> {
        let focus = match **self.parts.deeds.last()? {
            Cause::Promotion { .. } | Cause::PawnPromotes { .. } | Cause::PawnRace { .. }
                if won.won.is_empty() =>
            {
                return None;
            }
            Cause::HangingPiece { .. } | Cause::Recapture { .. } | Cause::AttackedPiece { .. }
                if won.won.len() <= 1 && won.given.is_empty() =>
            {
                return None;
            }
            Cause::TrappedPiece { piece }
            | Cause::Outnumbered { piece, .. }
            | Cause::Threat { target: piece }
            | Cause::PinnedTarget { pinned: piece, .. } => Some(piece),
            _ => None,
        };
        Some(match focus {
            Some(piece) if won.piece == Some(piece) => "it".into(),
            _ => material(&Material { piece: None, ..won.clone() }, self.speech.is_plain),
        })
    }
}
