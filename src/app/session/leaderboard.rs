//! The pages of tournaments, and the leaderboard of profiles among the cast.

use super::{Session, tournaments::Kept};
use crate::{
    app::{
        Id, Player, ProfileId, Refusal, clock,
        store::Stored,
        tournament::{Competitor, Format},
        view::{EntrantView, Leader, TournamentView, TournamentsView},
    },
    chess::text::excerpt,
};

/// A new tournament's form starts with this many characters.
const USUAL_FIELD: usize = 7;

fn unplaced(entrant: EntrantView, crowns: usize, is_near: bool) -> Leader {
    Leader { place: None, entrant, profile: None, character: None, crowns, titles: 0, is_near }
}

impl Session {
    fn entrant_views(&mut self, profile: ProfileId, kept: &Kept) -> Vec<EntrantView> {
        let mut views = Vec::new();
        for entrant in 0..kept.competition.entrants.len() {
            let (player, own) = (self.competitor(kept, entrant), kept.profile_of(entrant));
            let (name, rating) = match &player {
                Player::Character { name, rating, .. } => (name.clone(), *rating),
                Player::Guest { name } => {
                    (name.clone(), own.and_then(|own| self.standing(own).ok()?.rating()))
                }
                _ => (String::new(), None),
            };
            views.push(EntrantView {
                name: if own == Some(profile) {
                    self.profile_name(profile)
                } else {
                    excerpt(&name)
                },
                emblem: self.cast.emblem(&player),
                rating: rating.map_or(String::new(), |rating| rating.to_string()),
                is_you: own == Some(profile),
            });
        }
        views
    }

    pub(super) fn tournament_view(
        &mut self,
        profile: ProfileId,
        id: &Id,
    ) -> Result<TournamentView, Refusal> {
        let kept = self.current_tournament(profile, id)?;
        let offers =
            (0..kept.competition.pairings.len()).map(|number| self.offer(profile, &kept, number));
        let offers = offers.collect::<Stored<_>>()?;
        let view = kept.competition.view(id, self.entrant_views(profile, &kept), offers);
        Ok(TournamentView { can_remove: kept.host == profile, ..view })
    }

    pub(super) fn tournaments_view(
        &mut self,
        profile: ProfileId,
    ) -> Result<TournamentsView, Refusal> {
        let mut all = Vec::new();
        for host in Vec::from_iter(self.profiles.iter().map(|stored| stored.id)) {
            all.extend(self.store.documents(host)?.into_iter().filter_map(Kept::of));
        }
        let mut rows = Vec::new();
        for kept in all.iter().filter(|kept| kept.is_entered_by(profile)) {
            rows.push(kept.competition.row(&kept.id, &self.entrant_views(profile, kept)));
        }
        rows.sort_by(|left, right| (left.is_over, &right.id).cmp(&(right.is_over, &left.id)));
        Ok(TournamentsView {
            rows,
            leaders: self.leaders(profile, &all)?,
            clocks: clock::USUAL.map(String::from).into(),
            most_entrants: [Format::Knockout, Format::RoundRobin].map(Format::most_entrants),
        })
    }

    fn leaders(&mut self, profile: ProfileId, tournaments: &[Kept]) -> Stored<Vec<Leader>> {
        // Each with what it is ranked by. A profile goes ahead of a character that it has caught up with.
        let mut ranked = Vec::new();
        for id in Vec::from_iter(self.profiles.iter().map(|stored| stored.id)) {
            let standing = self.standing(id)?;
            let rating = standing.rating().map_or(String::new(), |rating| rating.to_string());
            let entrant = EntrantView {
                name: if id == profile { self.profile_name(id) } else { self.public_name(id) },
                emblem: self.cast.emblem(&Player::You),
                rating,
                is_you: id == profile,
            };
            let leader = Leader {
                profile: Some(id),
                ..unplaced(entrant, standing.all_crowns(), id == profile)
            };
            ranked.push((standing.rating(), leader));
        }
        let (own, mut cards) = (self.standing(profile)?, self.cast.cards());
        let strength = |rating: Option<u32>| rating.unwrap_or(u32::MAX);
        cards.sort_by_key(|card| strength(card.own_strength.rating).abs_diff(own.level()));
        for (nearness, card) in cards.into_iter().enumerate() {
            let rating =
                card.own_strength.rating.map_or("Full".into(), |rating| rating.to_string());
            let entrant = EntrantView {
                name: card.name.clone(),
                emblem: card.emblem.clone(),
                rating,
                is_you: false,
            };
            let crowns = own.crowns(&card.id).map_or(0, |crowns| crowns.count.into());
            let leader = Leader {
                character: Some(card.id.clone()),
                ..unplaced(entrant, crowns, nearness < USUAL_FIELD)
            };
            ranked.push((Some(strength(card.own_strength.rating)), leader));
        }
        ranked.sort_by_key(|(rating, _)| std::cmp::Reverse(*rating));
        let mut leaders = Vec::new();
        for (rating, mut leader) in ranked.iter().cloned() {
            leader.place = rating.map(|_| 1 + ranked.partition_point(|(other, _)| *other > rating));
            leaders.push(leader);
        }
        for kept in tournaments {
            for winner in kept.competition.winners() {
                let character = match &kept.competition.entrants[winner] {
                    Competitor::Character { id, .. } => Some(id.to_string()),
                    _ => None,
                };
                let is_winner = |leader: &&mut Leader| {
                    (leader.profile, &leader.character) == (kept.profile_of(winner), &character)
                };
                leaders.iter_mut().filter(is_winner).for_each(|leader| leader.titles += 1);
            }
        }
        Ok(leaders)
    }
}
