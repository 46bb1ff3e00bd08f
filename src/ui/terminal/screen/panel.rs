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
    action::Action,
    canvas::{Canvas, row, wrapped},
    game_screen::GameScreen,
    graph,
    look::Mark,
};
use crate::{
    app::play::{Snapshot, clock_face},
    chess::board::{Color, Piece},
};

pub(super) fn draw(canvas: &mut Canvas, area: Rect, screen: &GameScreen, snapshot: &Snapshot) {
    let [far, body, near] = Layout::vertical([Length(2), Fill(1), Length(2)]).areas(area);
    draw_player(canvas, far, screen, snapshot, !screen.console.near);
    draw_player(canvas, near, screen, snapshot, screen.console.near);
    let (live, is_looking_back) = (&screen.console.live, screen.console.viewing.is_some());
    let has_room = body.height >= 24;
    let is_recap = (live.is_over() || live.review().is_some()) && !is_looking_back;
    let graph_height = if live.review().is_some() { (body.height / 6).clamp(1, 5) } else { 0 };
    let [graph, body] = Layout::vertical([Length(graph_height), Fill(1)]).areas(body);
    if let Some(review) = live.review() {
        graph::draw(canvas, graph, review, screen.console.shown());
    }
    let talk_height = match is_recap {
        true if has_room => body.height * 2 / 3,
        true => body.height,
        false if live.review().is_some() => (body.height * 3 / 5).min(16),
        false => (body.height / 2).min(16),
    };
    let [moves, talk] = Layout::vertical([Fill(1), Length(talk_height)]).areas(body);
    if !moves.is_empty() {
        let inside = canvas.frame(moves, "Moves");
        draw_moves(canvas, inside, screen, snapshot);
    }
    let last = screen.console.shown().checked_sub(1).map(|ply| &snapshot.moves[ply]);
    let remarks = last.iter().flat_map(|played| played.remarks.clone());
    if is_recap {
        let mut paragraphs: Vec<_> = remarks.map(|remark| (remark, canvas.look.quiet())).collect();
        let recap = if live.review().is_some() {
            live.recap()
        } else {
            vec!["Reviewing the game...".into()]
        };
        paragraphs.extend(recap.into_iter().map(|text| (text, Style::new())));
        draw_scrolled(canvas, talk, "The game", &paragraphs, screen);
    } else if is_looking_back {
        let mut paragraphs: Vec<_> = remarks.map(|remark| (remark, Style::new())).collect();
        if let Some(one) = screen.console.reviewed() {
            paragraphs.extend(
                one.better_line().map(|line| (format!("Better: {line}"), canvas.look.accent())),
            );
            paragraphs.extend(one.people_text().map(|text| (text, Style::new())));
        }
        let title =
            last.map_or("The start".into(), |played| format!("{} {}", played.label, played.san));
        draw_scrolled(canvas, talk, &title, &paragraphs, screen);
    } else {
        draw_remarks(canvas, talk, snapshot)
    }
}

fn draw_player(
    canvas: &mut Canvas,
    area: Rect,
    screen: &GameScreen,
    snapshot: &Snapshot,
    side: Color,
) {
    let (live, look) = (&screen.console.live, canvas.look);
    let (player, is_to_move) =
        (&snapshot.players[side.index()], snapshot.players[side.index()].is_to_move);
    let accuracy =
        live.review().and_then(|review| review.accuracy(side)).filter(|_| live.is_over());
    let clock = match (accuracy, player.seconds_left) {
        (Some(accuracy), _) => format!(" {accuracy:.0}% accurate"),
        (None, Some(left)) => format!(" {} ", clock_face(left)),
        (None, None) => String::new(),
    };
    let [name, time] =
        Layout::horizontal([Fill(1), Length(clock.len() as u16)]).areas(row(area, 0));
    let (arrow, style) = if is_to_move {
        (look.either("▶ ", "> "), look.accent())
    } else {
        ("  ", Style::new().bold())
    };
    canvas.write(name, Span::styled(format!("{arrow}{}", player.title), style));
    canvas.write(time, Span::styled(clock, if is_to_move { style.reversed() } else { style }));

    let (mut game, shown) = (live.game().clone(), screen.console.shown());
    game.go_to(shown);
    let mut victims: Vec<_> = game.captures(side).map(|(_, victim)| victim).collect();
    victims.sort_by(|left, right| right.cmp(left));
    let taken: String =
        victims.into_iter().map(|role| look.glyph(Piece::new(!side, role))).collect();
    let lead = (game.position().material_lead(side) + 50) / 100;
    let lead = if lead > 0 { format!(" +{lead}") } else { String::new() };
    let label = if player.name == side.to_string() { "  ".into() } else { format!("  {side} ") };
    let tray = look.square(false, Mark::Plain).patch(look.piece(!side));
    let taken = if taken.is_empty() { taken } else { taken + " " };
    canvas.write(
        row(area, 1),
        vec![Span::styled(label, look.quiet()), Span::styled(taken, tray), Span::raw(lead)],
    );
}

fn draw_moves(canvas: &mut Canvas, area: Rect, screen: &GameScreen, snapshot: &Snapshot) {
    let (game, shown) = (screen.console.live.game(), screen.console.shown());
    // A game that starts with Black's move leaves its first place empty.
    let gap = game.positions()[0].turn().index();
    let (rows, current) =
        ((game.moves().len() + gap).div_ceil(2), (shown + gap).saturating_sub(1) / 2);
    let first = current
        .saturating_sub(usize::from(area.height) / 2)
        .min(rows.saturating_sub(area.height.into()));
    for (number, row) in (first..rows).zip(area.rows()) {
        let [label, white, black] =
            Layout::horizontal([Length(5), Length(10), Length(10)]).areas(row);
        let text = format!("{}. ", u64::from(game.positions()[0].move_number()) + number as u64);
        canvas.write(label, Line::styled(text, canvas.look.quiet()).right_aligned());
        for (place, column) in [white, black].into_iter().zip(0..) {
            let Some(ply) =
                (2 * number + column).checked_sub(gap).filter(|&ply| ply < game.moves().len())
            else {
                continue;
            };
            let style = if ply + 1 == shown { Style::new().reversed() } else { Style::new() };
            let mark = screen.console.live.review().map_or("", |review| review.moves[ply].mark());
            canvas.link(
                place,
                Span::styled(format!("{}{mark}", snapshot.moves[ply].san), style),
                Action::View(ply + 1),
            );
        }
    }
}

/// As many of the latest remarks as fit whole.
fn draw_remarks(canvas: &mut Canvas, area: Rect, snapshot: &Snapshot) {
    let inside = canvas.frame(area, "Commentary");
    let mut lines: Vec<Span> = Vec::new();
    let speakers = snapshot.players.each_ref().map(|player| format!("{}: ", player.name));
    let remarks = snapshot
        .moves
        .iter()
        .flat_map(|played| played.remarks.iter().map(move |remark| (played, remark)));
    for (played, remark) in remarks.rev() {
        // A comment from a file is about its own move.
        let is_spoken = speakers.iter().any(|speaker| remark.starts_with(speaker));
        let remark = &if is_spoken {
            remark.clone()
        } else {
            format!("{} {}: {remark}", played.label, played.san)
        };
        let (parts, style) = (
            wrapped(remark, inside.width),
            if lines.is_empty() { Style::new() } else { canvas.look.quiet() },
        );
        if !lines.is_empty() && lines.len() + parts.len() > inside.height.into() {
            break;
        }
        lines.splice(0..0, parts.into_iter().map(|part| Span::styled(part, style)));
    }
    lines.into_iter().zip(inside.rows()).for_each(|(line, row)| canvas.write(row, line));
}

fn draw_scrolled(
    canvas: &mut Canvas,
    area: Rect,
    title: &str,
    paragraphs: &[(String, Style)],
    screen: &GameScreen,
) {
    let inside = canvas.frame(area, title);
    let mut lines = Vec::new();
    for (text, style) in paragraphs {
        lines
            .extend(wrapped(text, inside.width).into_iter().map(|part| Span::styled(part, *style)));
    }
    let last_top = lines.len().saturating_sub(inside.height.into());
    let top = screen.recap_top.get().min(last_top);
    screen.recap_top.set(top);
    lines.into_iter().skip(top).zip(inside.rows()).for_each(|(line, row)| canvas.write(row, line));
    if last_top > 0 {
        let (key, label, step) =
            if top < last_top { ("Down", "More ", 4) } else { ("Up", "Earlier ", -4) };
        let edge = Rect { x: inside.x, y: area.bottom() - 1, width: inside.width, height: 1 };
        canvas.buttons(edge, [(format!(" {key}"), label, Action::Step(0, step))]);
    }
}
