//! Draws what stands beside the board: the players, the moves and the commentary.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, row, wrapped},
    control::Control,
    game_screen::GameScreen,
    graph,
    look::Mark,
};
use crate::{
    app::{
        Sides,
        view::{ClockView, GameView},
    },
    chess::board::{Color, Piece},
    ui::terminal::console::{coach_lines, remarks},
};

pub(super) struct Panel<'a> {
    pub screen: &'a GameScreen,
    pub game: &'a GameView,
    pub clocks: Option<&'a Sides<ClockView>>,
}

impl Panel<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (game, console) = (self.game, &self.screen.console);
        let [far, body, near] = Layout::vertical([Length(2), Fill(1), Length(2)]).areas(area);
        self.draw_player(canvas, far, !console.near);
        self.draw_player(canvas, near, console.near);
        let (is_reviewed, has_room) = (game.review.is_some(), body.height >= 24);
        let is_recap = (game.is_reviewing || is_reviewed) && console.viewing.is_none();
        let graph_height = if is_reviewed { (body.height / 6).clamp(1, 5) } else { 0 };
        let [graph, body] = Layout::vertical([Length(graph_height), Fill(1)]).areas(body);
        graph::draw(canvas, graph, game, console.shown(game));
        let talk_height = match is_recap {
            true if has_room => body.height * 2 / 3,
            true => body.height,
            // There is room for one box only.
            false if body.height < 7 && self.said(Style::new()).is_empty() && !is_reviewed => 0,
            false if body.height < 7 => body.height,
            false if is_reviewed => (body.height * 3 / 5).min(16),
            false => (body.height / 2).min(16),
        };
        let [moves, talk] = Layout::vertical([Fill(1), Length(talk_height)]).areas(body);
        if !moves.is_empty() {
            let inside = canvas.frame(moves, "Moves");
            self.draw_moves(canvas, inside);
        }
        if talk.is_empty() {
            return;
        }
        if is_recap {
            self.draw_recap(canvas, talk)
        } else if console.viewing.is_some() {
            self.draw_notes(canvas, talk)
        } else {
            self.draw_remarks(canvas, talk)
        }
    }

    fn draw_player(&self, canvas: &mut Canvas, area: Rect, side: Color) {
        let (game, player, look) = (self.game, &self.game.players[side], canvas.look);
        let review = game.review.as_ref().filter(|_| game.is_over);
        let clock = match (review.and_then(|review| review.sides[side].accuracy), self.clocks) {
            (Some(accuracy), _) if area.width < 30 => format!(" {accuracy:.0}%"),
            (Some(accuracy), _) => format!(" {accuracy:.0}% accurate"),
            (None, Some(clocks)) => format!(" {} ", clocks[side].face),
            (None, None) => String::new(),
        };
        let [name, time] =
            Layout::horizontal([Fill(1), Length(clock.len() as u16)]).areas(row(area, 0));
        let (arrow, style) = if player.is_to_move {
            (look.either("▶ ", "> "), look.accent())
        } else {
            ("  ", Style::new().bold())
        };
        canvas.write(name, Span::styled(format!("{arrow}{}", player.title), style));
        let is_low = !game.is_over && self.clocks.is_some_and(|clocks| clocks[side].is_low);
        let style = if is_low { look.warning() } else { style };
        canvas.write(
            time,
            Span::styled(clock, if player.is_to_move { style.reversed() } else { style }),
        );

        let picture = self.screen.console.picture(game);
        let victims = picture.captured[side].chars().filter_map(Piece::from_letter);
        let taken: String = victims.map(|piece| look.glyph(piece)).collect();
        let lead = picture.lead[side];
        let lead = if lead > 0 { format!(" +{lead}") } else { String::new() };
        let label =
            if player.name == side.to_string() { "  ".into() } else { format!("  {side} ") };
        let tray = look.square(false, Mark::Plain).patch(look.piece(!side));
        let taken = if taken.is_empty() { taken } else { taken + " " };
        canvas.write(
            row(area, 1),
            vec![Span::styled(label, look.quiet()), Span::styled(taken, tray), Span::raw(lead)],
        );
    }

    fn draw_moves(&self, canvas: &mut Canvas, area: Rect) {
        let (game, shown) = (self.game, self.screen.console.shown(self.game));
        let start = &game.nodes[0].picture;
        // A game that starts with Black's move leaves its first place empty.
        let gap = start.turn.index();
        let (rows, current) = ((game.plies + gap).div_ceil(2), (shown + gap).saturating_sub(1) / 2);
        let first = current
            .saturating_sub(usize::from(area.height) / 2)
            .min(rows.saturating_sub(area.height.into()));
        for (number, row) in (first..rows).zip(area.rows()) {
            let [label, white, black] =
                Layout::horizontal([Length(5), Length(10), Length(10)]).areas(row);
            let text = format!("{}. ", u64::from(start.position.move_number()) + number as u64);
            canvas.write(label, Line::styled(text, canvas.look.quiet()).right_aligned());
            for (place, ply) in [white, black].into_iter().zip(2 * number + 1 - gap..) {
                if !(1..=game.plies).contains(&ply) {
                    continue;
                }
                let node = &game.nodes[ply];
                let style = if ply == shown { Style::new().reversed() } else { Style::new() };
                let mark = node.verdict.as_ref().map_or("", |verdict| &verdict.mark);
                let text = Span::styled(format!("{}{mark}", node.san), style);
                canvas.link(place, text, Control::View(ply));
            }
        }
    }

    fn draw_recap(&self, canvas: &mut Canvas, area: Rect) {
        let mut paragraphs = self.said(canvas.look.quiet());
        let waiting = ["Reviewing the game...".into()];
        let recap = self.game.review.as_ref().map_or(&waiting[..], |review| &review.recap);
        paragraphs.extend(recap.iter().map(|text| (text.clone(), Style::new())));
        self.draw_scrolled(canvas, area, "The game", &paragraphs);
    }

    fn draw_notes(&self, canvas: &mut Canvas, area: Rect) {
        if let Some(trial) = self.screen.console.trial(self.game) {
            let notes = Vec::from_iter(trial.notes.iter().map(|text| (text.clone(), Style::new())));
            return self.draw_scrolled(canvas, area, "What if", &notes);
        }
        let (node, mut paragraphs) = (self.screen.console.node(self.game), self.said(Style::new()));
        if let Some(verdict) = &node.verdict {
            paragraphs.extend(verdict.reason.clone().map(|text| (text, Style::new())));
            let lines = coach_lines(verdict).into_iter();
            paragraphs.extend(lines.map(|text| (text, canvas.look.accent())));
            paragraphs.extend(verdict.people.clone().map(|text| (text, Style::new())));
        }
        let title = match node.previous {
            Some(_) => format!("{} {}", node.label, node.san),
            None => "The start".into(),
        };
        self.draw_scrolled(canvas, area, &title, &paragraphs);
    }

    /// The comments and remarks on the move in view.
    fn said(&self, style: Style) -> Vec<(String, Style)> {
        let node = self.screen.console.node(self.game);
        let texts = node.comments.iter().cloned().chain(remarks(self.game, node));
        texts.map(|text| (text, style)).collect()
    }

    /// As many of the latest remarks as fit whole.
    fn draw_remarks(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.frame(area, "Commentary");
        let texts = self.game.nodes[..=self.game.plies].iter().flat_map(|node| {
            // A comment from a file is about its own move.
            let comments = node.comments.iter().map(move |comment| match node.previous {
                Some(_) => format!("{} {}: {comment}", node.label, node.san),
                None => comment.clone(),
            });
            comments.chain(remarks(self.game, node))
        });
        let mut lines: Vec<Span> = Vec::new();
        for text in texts.rev() {
            let style = if lines.is_empty() { Style::new() } else { canvas.look.quiet() };
            let parts = wrapped(&text, inside.width);
            if !lines.is_empty() && lines.len() + parts.len() > inside.height.into() {
                break;
            }
            lines.splice(0..0, parts.into_iter().map(|part| Span::styled(part, style)));
        }
        lines.into_iter().zip(inside.rows()).for_each(|(line, row)| canvas.write(row, line));
    }

    fn draw_scrolled(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        title: &str,
        paragraphs: &[(String, Style)],
    ) {
        let inside = canvas.frame(area, title);
        let mut lines = Vec::new();
        for (text, style) in paragraphs {
            let parts = wrapped(text, inside.width).into_iter();
            lines.extend(parts.map(|part| Span::styled(part, *style)));
        }
        let last_top = lines.len().saturating_sub(inside.height.into());
        let top = self.screen.recap_top.get().min(last_top);
        self.screen.recap_top.set(top);
        for (line, row) in lines.into_iter().skip(top).zip(inside.rows()) {
            canvas.write(row, line);
        }
        if last_top > 0 {
            let (key, label, step) =
                if top < last_top { (" Down", "More ", 4) } else { (" Up", "Earlier ", -4) };
            let edge = Rect { x: inside.x, y: area.bottom() - 1, width: inside.width, height: 1 };
            canvas.buttons(edge, [(key, label, Control::Step(0, step))]);
        }
    }
}
