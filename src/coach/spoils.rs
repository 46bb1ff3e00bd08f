//! The material that a combination wins, in words. It is counted in the moves that are shown.

use super::notes::LINE_PLIES;
use crate::{
    chess::board::{Color, Move, Position, Role},
    engine::tactics::Combination,
};

const PAWN: i32 = Role::Pawn.value();

/// What the attacker takes and gives, with even trades left out. The dearest come first.
pub(super) struct Spoils {
    won: Vec<Role>,
    given: Vec<Role>,
    /// What the move before the line took, unless the line trades evenly for it.
    paid: Option<Role>,
    /// Whether a list would mislead: a pawn is promoted, the defender can choose what to lose, or
    /// much of it goes back later.
    pub is_vague: bool,
    /// Whether they only make up for what the move before has taken.
    is_regained: bool,
}

impl Spoils {
    pub fn of(line: &Combination) -> Self {
        Self::count(line, None)
    }

    /// For a line that answers this move.
    pub fn after(line: &Combination, before: &Position, mv: Move) -> Self {
        let mut spoils = Self::count(line, before.victim(mv));
        spoils.is_vague |= mv.promotion().is_some();
        spoils.is_regained = line.gain_since(before) <= 0;
        spoils
    }

    fn count(line: &Combination, paid: Option<Role>) -> Self {
        let (positions, attacker) = (&line.line.positions, line.line.attacker());
        let (start, end) = (&positions[0], &positions[line.shown]);
        let mut has_promotion = false;
        let mut losses = |side: Color| {
            let mut roles = Vec::new();
            for role in Role::ALL.into_iter().rev() {
                let [then, now] = [start, end].map(|position| position.pieces(side, role).size());
                has_promotion |= now > then;
                roles.extend(std::iter::repeat_n(role, then.saturating_sub(now)));
            }
            roles
        };
        let (mut won, mut given, mut paid) = (losses(!attacker), losses(attacker), paid);
        for is_even in [|a: Role, b: Role| a == b, |a: Role, b: Role| a.value() == b.value()] {
            let mut is_traded = |role: Role| {
                let place = won.iter().position(|&other| is_even(role, other));
                place.map(|place| won.remove(place)).is_some()
            };
            given.retain(|&role| !is_traded(role));
            paid = paid.filter(|&role| !is_traded(role));
        }
        let is_forcing = |ply: usize| {
            positions[ply].is_noisy(line.line.moves[ply]) || positions[ply + 1].in_check()
        };
        let is_loose = line.shown > LINE_PLIES
            || line.payoff > 2 && !(0..line.payoff).step_by(2).all(is_forcing);
        // Beside a piece, a pawn that goes back later is an accident of the line.
        let returned = -line.gain_since(end);
        let is_kept =
            returned <= 0 || returned <= PAWN && won.iter().any(|&role| role != Role::Pawn);
        let count = won.len() + given.len() + usize::from(paid.is_some());
        let is_vague = has_promotion || is_loose || !is_kept || count > 3;
        Self { won, given, paid, is_vague, is_regained: false }
    }

    pub fn is_just(&self, role: Role) -> bool {
        self.won == [role] && self.all_given().is_empty() && !self.is_vague && !self.is_regained
    }

    /// What the attacker gives, if it wins this piece and nothing else.
    pub fn price_of(&self, role: Role) -> Option<String> {
        listed(&self.all_given())
            .filter(|_| self.won == [role] && !self.is_vague && !self.is_regained)
    }

    /// What the line wins. A piece that went before it is set apart, as the line does not show it.
    pub fn text(&self) -> String {
        let Some(paid) = self.paid.filter(|_| !self.is_vague && !self.is_regained) else {
            return self.net_text();
        };
        let paid = format!("the {} just taken", paid.name());
        match (listed(&self.won), listed(&self.given)) {
            (Some(won), Some(given)) => format!("{won} for {given} and {paid}"),
            (Some(won), None) => format!("{won} for {paid}"),
            (None, _) => "material".into(),
        }
    }

    /// What the line and the move before it come to.
    pub fn net_text(&self) -> String {
        let given = self.all_given();
        match (listed(&self.won), listed(&given), &self.won[..], &given[..]) {
            _ if self.is_regained => "material back".into(),
            _ if self.is_vague => "material".into(),
            (.., [Role::Rook], [Role::Bishop | Role::Knight]) => "the exchange".into(),
            (Some(won), _, _, []) => won,
            (Some(won), Some(given), ..) => format!("{won} for {given}"),
            _ => "material".into(),
        }
    }

    fn all_given(&self) -> Vec<Role> {
        let mut roles: Vec<Role> = self.given.iter().copied().chain(self.paid).collect();
        roles.sort_by(|left, right| right.cmp(left));
        roles
    }
}

/// `None` where a list would be long or empty.
fn listed(roles: &[Role]) -> Option<String> {
    let one = |role: Role| {
        if role == Role::Queen { "the queen".into() } else { format!("a {}", role.name()) }
    };
    match *roles {
        [role] => Some(one(role)),
        [first, second] if first == second => Some(format!("two {}s", first.name())),
        [first, second] => Some(format!("{} and {}", one(first), one(second))),
        _ => None,
    }
}
