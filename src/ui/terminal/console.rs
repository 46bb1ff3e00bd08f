//! What the full screen and line mode share: how a game is looked at, and what each input does.

use super::{
    Connection,
    input::Input,
    saving::{default_file, save},
};
use crate::{
    app::{
        Action, Command, Id, Refusal,
        view::{GameView, Node, Picture, TrialView, Verdict},
    },
    chess::{
        board::Color,
        game::{MoveError, numbered_line},
    },
};

pub(super) struct Console {
    pub id: Id,
    /// The side at the bottom of the board.
    pub near: Color,
    /// The half-moves before an earlier position that is being looked at.
    pub viewing: Option<usize>,
    /// Whether the board shows the moves that were tried last.
    pub is_trying: bool,
}

/// What is left for the mode to do.
pub(super) enum Response {
    /// The view and its events tell what came of it.
    Done,
    Text(String),
    Problem(String),
    Refused(Refusal),
    ShowBoard,
    ShowRecap,
    Help,
    Quit,
}

impl Console {
    pub fn new(game: &GameView) -> Self {
        Self { id: game.id.clone(), near: game.near, viewing: None, is_trying: false }
    }

    /// The half-moves before the position in view.
    pub fn shown(&self, game: &GameView) -> usize {
        let ply = self.trial(game).map(|trial| trial.plies).or(self.viewing);
        ply.map_or(game.plies, |ply| ply.min(game.plies))
    }

    pub fn node<'a>(&self, game: &'a GameView) -> &'a Node {
        &game.nodes[self.shown(game)]
    }

    pub fn view(&mut self, game: &GameView, ply: usize) {
        // In a review the last move has its notes too, and the summary is one step on.
        let end = game.plies + usize::from(game.is_over && game.review.is_some());
        (self.viewing, self.is_trying) = (Some(ply).filter(|&ply| ply < end), false);
    }

    pub fn trial<'a>(&self, game: &'a GameView) -> Option<&'a TrialView> {
        game.trial.as_deref().filter(|_| self.is_trying && self.viewing.is_some())
    }

    pub fn picture<'a>(&self, game: &'a GameView) -> &'a Picture {
        self.trial(game).map_or(&self.node(game).picture, |trial| &trial.picture)
    }

    /// Whether a move would only be tried.
    pub fn can_try(&self, game: &GameView) -> bool {
        self.viewing.is_some() && game.review.is_some()
    }

    fn try_moves(
        &mut self,
        moves: String,
        game: &GameView,
        connection: &mut Connection,
    ) -> Response {
        let plies = self.trial(game).is_none().then(|| self.shown(game));
        if let Err(refusal) = connection.act(Action::Try { game: game.id.clone(), plies, moves }) {
            return Response::Refused(refusal);
        }
        (self.viewing, self.is_trying) = (Some(self.shown(game)), true);
        Response::Done
    }

    pub fn obey(&mut self, input: Input, game: &GameView, connection: &mut Connection) -> Response {
        let id = game.id.clone();
        let action = match input {
            Input::Try(_) if game.review.is_none() && !game.is_over && !game.is_reviewing => {
                return Response::Problem("Type 'review' first, to try moves.".into());
            }
            Input::Try(moves) => return self.try_moves(moves, game, connection),
            Input::Command(Command::Move { text }) if self.can_try(game) => {
                return self.try_moves(text, game, connection);
            }
            Input::Command(Command::Move { .. }) if self.viewing.take().is_some() => {
                let problem = "That was an earlier position. Here is the game as it stands.";
                return Response::Problem(problem.into());
            }
            // An offer is answered by the other side, whoever is to move.
            Input::Command(command @ (Command::Draw | Command::DeclineDraw)) => {
                play(game, game.draw_offer.map(|side| !side), command)
            }
            Input::Command(command) => play(game, None, command),
            Input::Resign(side) => play(game, side, Command::Resign),
            Input::Tutor => play(game, None, Command::Tutor { is_on: !game.has_tutor }),
            Input::Aid => play(game, None, Command::Aid { is_on: !game.has_aid }),
            Input::Review if game.review.is_some() => {
                self.viewing = None;
                return Response::ShowRecap;
            }
            Input::Review => Action::Review { game: id },
            Input::New => Action::Rematch { game: id },
            Input::Retry if game.review.is_none() && !game.is_over && !game.is_reviewing => {
                return Response::Problem("Type 'review' first, to find the mistakes.".into());
            }
            Input::Retry => {
                let reply = connection.act(Action::Retry { game: id, path: None });
                return reply.map_or_else(Response::Refused, |_| Response::Done);
            }
            Input::Save(path) => {
                return match save(connection, &id, &path.unwrap_or(default_file(&id).into())) {
                    Ok(text) => Response::Text(text),
                    Err(error) => Response::Problem(error.to_string()),
                };
            }
            Input::Fen => return Response::Text(self.picture(game).fen.clone()),
            Input::Moves => return Response::Text(moves(game)),
            Input::Board => {
                self.viewing = None;
                return Response::ShowBoard;
            }
            Input::Show(number) => return self.show(game, number),
            Input::Flip => {
                self.near = !self.near;
                return Response::ShowBoard;
            }
            Input::Help => return Response::Help,
            Input::Quit => return Response::Quit,
        };
        if let Err(refusal) = connection.act(action) {
            return Response::Refused(refusal);
        }
        self.viewing = None;
        Response::Done
    }

    /// Looks at the position after White's move of this number.
    fn show(&mut self, game: &GameView, number: u32) -> Response {
        let is_reached = |node: &Node| {
            let position = &node.picture.position;
            (position.move_number(), position.turn() == Color::Black) >= (number, true)
        };
        match game.nodes[..=game.plies].iter().position(is_reached) {
            Some(ply) => {
                self.view(game, ply);
                Response::ShowBoard
            }
            None => Response::Problem(format!("The game has not reached move {number}.")),
        }
    }
}

/// Without a side, it is the command of whoever is at the keyboard.
fn play(game: &GameView, side: Option<Color>, command: Command) -> Action {
    let side = side.or(game.actor).unwrap_or(game.near);
    Action::Play { game: game.id.clone(), turn: game.turn, side, command }
}

fn moves(game: &GameView) -> String {
    let nodes = &game.nodes[..=game.plies];
    let moves: Vec<_> = nodes[1..].iter().filter_map(|node| node.picture.last_move).collect();
    if moves.is_empty() {
        return "No move has been made.".into();
    }
    numbered_line(&nodes[0].picture.position, &moves)
}

/// The coach's lines for a move, each under its name.
pub(super) fn coach_lines(verdict: &Verdict) -> Vec<String> {
    let lines = [("Answer", &verdict.refutation), ("Better", &verdict.better)];
    lines
        .iter()
        .filter_map(|(name, line)| Some(format!("{name}: {}", line.as_ref()?.text)))
        .collect()
}

/// What was said on a move, each remark after its speaker's name.
pub(super) fn remarks(game: &GameView, node: &Node) -> Vec<String> {
    let remarks = node.remarks.iter();
    remarks.map(|one| format!("{}: {}", game.players[one.speaker].name, one.text)).collect()
}

/// A refusal, with what to type instead.
pub(super) fn advise(refusal: &Refusal) -> String {
    match refusal {
        Refusal::GameOver => format!("{refusal} Type 'new' for another."),
        Refusal::Unreadable(error @ MoveError::Malformed(_)) => {
            format!("{error} or a command. Type a move such as e4 or Nf3, or 'help'.")
        }
        _ => refusal.to_string(),
    }
}
