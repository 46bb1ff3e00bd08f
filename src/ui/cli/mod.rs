//! The command line.

mod analyse;
mod arguments;
mod bench;
mod bestmove;
mod crosstable;
mod failure;
mod games;
mod import;
mod input;
mod json;
mod learn;
mod manuals;
mod output;
mod perft;
mod personalities;
mod play;
mod players;
mod practice;
mod prepare;
mod profiles;
mod progress;
mod puzzles;
mod report;
mod selection;
mod store;
mod terminal;
mod tournament;
mod web;

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use clap::Parser;

use crate::chess::text::is_unprintable;
use failure::{Done, Failure};

/// A chess engine that plays the part of a celebrity, at any strength.
///
/// With no command it speaks UCI, for a chess GUI or lichess-bot.
#[derive(Parser)]
#[command(name = "understudy", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "\
Examples:
  understudy web
  understudy play
  understudy games import --lichess my_account
  understudy personalities
  understudy bestmove --personality Napoleon --skill 3 --moves \"e4 e5\"
  understudy learn my-games.pgn --player my_account
  understudy analyse games.pgn
  understudy puzzles --elo 1400 --tactics fork
  understudy prepare their-games.pgn --player their_account --color white
  understudy report --speed blitz
  understudy tournament Tal Petrosian@1800 Napoleon

Exit status: 0 for success, 1 for bad data, 2 for bad usage.";

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Play),
    Web(web::Web),
    Games(games::Games),
    Profiles(profiles::Profiles),
    Bestmove(bestmove::Bestmove),
    Personalities(personalities::Personalities),
    Learn(learn::Learn),
    Analyse(analyse::Analyse),
    Report(report::ReportCommand),
    Practice(practice::PracticeCommand),
    Prepare(prepare::Prepare),
    Puzzles(puzzles::Puzzles),
    Tournament(tournament::Tournament),
    Perft(perft::Perft),
    Bench(bench::Bench),
    Completions(manuals::Completions),
    Man(manuals::Manual),
}

/// Runs the program.
pub fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error)
            if std::env::args_os().any(|word| word.to_string_lossy().contains(is_unprintable))
                && error.use_stderr() =>
        {
            // clap would quote the argument as it came.
            error.render().to_string().lines().for_each(failure::note);
            return ExitCode::from(2);
        }
        Err(error) => error.exit(),
    };
    let done = match cli.command {
        None => speak_uci(),
        Some(Command::Bestmove(command)) => command.run(),
        Some(Command::Personalities(command)) => command.run(),
        Some(Command::Learn(command)) => command.run(),
        Some(Command::Analyse(command)) => command.run(),
        Some(Command::Report(command)) => command.run(),
        Some(Command::Practice(command)) => command.run(),
        Some(Command::Prepare(command)) => command.run(),
        Some(Command::Puzzles(command)) => command.run(),
        Some(Command::Tournament(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::Man(command)) => command.run(),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Web(command)) => command.run(),
        Some(Command::Games(command)) => command.run(),
        Some(Command::Profiles(command)) => command.run(),
        Some(Command::Perft(command)) => command.run(),
        Some(Command::Bench(command)) => command.run(),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn speak_uci() -> Done {
    if io::stdin().is_terminal() {
        failure::note(
            "Understudy is waiting for UCI commands; to play, type 'quit' and run 'understudy play'.",
        );
    }
    Ok(crate::ui::uci::run()?)
}
