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
    look::Mark,
};
use crate::{
    board::{Color, Piece},
    play::{Snapshot, clock_face},
};

pub(super) fn draw(canvas: &mut Canvas, area: Rect, screen: &GameScreen, snapshot: &Snapshot) {
    let [far, body, near] = Layout::vertical([Length(2), Fill(1), Length(2)]).areas(area);
    draw_player(canvas, far, screen, snapshot, !screen.console.near);
    draw_player(canvas, near, screen, snapshot, screen.console.near);
    let is_recap = screen.console.live.is_over() && screen.console.viewing.is_none();
    let has_room = body.height >= 24;
    let talk_height = match is_recap {
        true if has_room => body.height * 2 / 3,
        true => body.height,
        false => (body.height / 2).min(16),
    };
    let [moves, talk] = Layout::vertical([Fill(1), Length(talk_height)]).areas(body);
    if !moves.is_empty() {
        let inside = canvas.frame(moves, "Moves");
        draw_moves(canvas, inside, screen, snapshot);
    }
    if is_recap {
        draw_recap(canvas, talk, screen, snapshot)
    } else {
        draw_remarks(canvas, talk, screen, snapshot)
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
    let clock = player.seconds_left.map_or(String::new(), |left| format!(" {} ", clock_face(left)));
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
            Layout::horizontal([Length(5), Length(9), Length(9)]).areas(row);
        let text = format!("{}. ", u64::from(game.positions()[0].move_number()) + number as u64);
        canvas.write(label, Line::styled(text, canvas.look.quiet()).right_aligned());
        for (place, column) in [white, black].into_iter().zip(0..) {
            let Some(ply) =
                (2 * number + column).checked_sub(gap).filter(|&ply| ply < game.moves().len())
            else {
                continue;
            };
            let style = if ply + 1 == shown { Style::new().reversed() } else { Style::new() };
            canvas.link(
                place,
                Span::styled(&snapshot.moves[ply].san, style),
                Action::View(ply + 1),
            );
        }
    }
}

/// As many of the latest remarks as fit whole.
fn draw_remarks(canvas: &mut Canvas, area: Rect, screen: &GameScreen, snapshot: &Snapshot) {
    let inside = canvas.frame(area, "Commentary");
    let mut lines: Vec<Span> = Vec::new();
    for remark in
        snapshot.moves[..screen.console.shown()].iter().flat_map(|played| &played.remarks).rev()
    {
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

fn draw_recap(canvas: &mut Canvas, area: Rect, screen: &GameScreen, snapshot: &Snapshot) {
    let inside = canvas.frame(area, "The game");
    let farewells = snapshot.moves.last().map_or(&[][..], |last| &last.remarks);
    let mut lines = Vec::new();
    for (paragraphs, style) in
        [(farewells, canvas.look.quiet()), (&snapshot.recap[..], Style::new())]
    {
        for text in paragraphs {
            lines.extend(
                wrapped(text, inside.width).into_iter().map(|part| Span::styled(part, style)),
            );
        }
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
