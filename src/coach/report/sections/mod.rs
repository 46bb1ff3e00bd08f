//! Puts a report into words.

mod change;
mod clock;
mod faults;
mod results;

use super::{
    Report, Weakness,
    advice::{ADVICE_GAMES, Advice, FEW_GAMES},
    sheet::{Example, Figure, Section, Sheet},
};
use crate::{chess::text::counted, coach::library::Filter};

const KEY: &str = "A mistake gives away 10 points of winning chance or more. In a diagram the \
    player is at the bottom; the red arrow is the mistake, and the green one a good move.";

impl Section {
    fn new(title: impl Into<String>, headings: &[&str]) -> Self {
        let headings = headings.iter().map(|&heading| heading.into()).collect();
        Self { title: title.into(), headings, ..Self::default() }
    }
}

impl Figure {
    fn new(heading: impl Into<String>, example: &Example, finding: impl Into<String>) -> Self {
        Self {
            heading: heading.into(),
            sentences: Vec::new(),
            example: Some(example.clone()),
            games: Filter::finding(finding),
            practice: None,
        }
    }
}

fn percent(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.0}%"))
}

/// With a decimal only while that matters.
fn amount(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 9.95))
}

fn times(count: usize) -> String {
    if count == 1 { "once".into() } else { format!("{count} times") }
}

impl Report {
    pub fn sheet(&self) -> Sheet {
        let mut introduction = format!(
            "{}. Compared with people rated {} on Lichess's scale, {}.",
            counted(self.overall.games, "game"),
            self.rating,
            self.rating_source
        );
        if self.has_few_games() {
            introduction += &format!(
                " That is too few games to tell habits from chance: bring at least {FEW_GAMES}, and better 50."
            );
        }
        let mut sections = Vec::from_iter(self.advice_section());
        sections.extend([self.results(), self.phases()]);
        sections.extend(self.changes());
        sections.extend(self.blind_spots());
        sections.extend([self.kinds(), self.traps()]);
        sections.extend(self.clock());
        sections.push(self.openings());
        // The game calls its player so.
        let player = if self.player == "You" { "your games" } else { &self.player };
        Sheet { title: format!("Report on {player}"), introduction, sections, key: KEY.into() }
    }

    fn has_few_games(&self) -> bool {
        self.overall.games < FEW_GAMES
    }

    /// Completes "in ...".
    fn latest_games(&self) -> String {
        match self.overall.games {
            1 => "this game".into(),
            ..=ADVICE_GAMES => "these games".into(),
            _ => format!("the latest {ADVICE_GAMES} games"),
        }
    }

    fn advice_section(&self) -> Option<Section> {
        let mut section = Section::new("Work on this first", &[]);
        section.sentences.push(match self.advice.first() {
            _ if self.has_few_games() => return None,
            None => format!(
                "Nothing in {} costs clearly more than it costs stronger players. It is time for stronger opponents.",
                self.latest_games()
            ),
            Some(first) => format!(
                "Ranked by what each costs in {}, beyond what it costs people rated {}, and allowing for chance. A win is one point.",
                self.latest_games(),
                first.aim_rating
            ),
        });
        section.figures = self.advice.iter().enumerate().map(advice_figure).collect();
        Some(section)
    }
}

fn advice_figure((place, advice): (usize, &Advice)) -> Figure {
    let Advice { name, count, games, rating, aim_rating, .. } = advice;
    let [points, cost, usual, aim] =
        [advice.points, advice.cost, advice.usual, advice.aim].map(amount);
    let practice =
        if advice.weakness.needs_a_clock() { "Play a timed game" } else { "Practise this" };
    let evidence = match advice.weakness {
        Weakness::Flagging => format!("It happened in {count} of {games} games"),
        _ => format!("In {games} games, {count} of the moves were of this kind"),
    };
    Figure {
        heading: format!("{}. {name}", place + 1),
        sentences: vec![
            format!("About {points} points in 100 games are to be gained here."),
            format!(
                "{evidence}, at a cost of {cost} points in 100 games. \
                 It costs {usual} at a rating of {rating}, and {aim} at {aim_rating}."
            ),
            advice.remedy.into(),
        ],
        example: advice.example.clone(),
        games: Filter::finding(*name),
        practice: Some(practice.into()),
    }
}
