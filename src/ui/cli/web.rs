//! `understudy web`

use std::io::{self, Write};

use super::{Done, Failure, failure::note};
use crate::{
    app::play::{Config, Store},
    ui::web::Server,
};

/// Play in your browser, on a flat board or in 3D
#[derive(clap::Args)]
#[command(after_help = "\
It needs no account and no network, and only this computer can reach it. Games, your record and
practice are shared with 'understudy play'. Ctrl-C ends it; the game is saved after every move.

Examples:
  understudy web
  understudy web --port 0 --no-open")]
pub(super) struct Web {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 6464)]
    port: u16,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Web {
    pub fn run(self) -> Done {
        let store = Store::locate().ok_or(Failure::data(
            "there is no data folder for your games: set UNDERSTUDY_DATA_DIR",
        ))?;
        let server = Server::bind(self.port).map_err(|error| {
            let cause = if error.kind() == io::ErrorKind::AddrInUse {
                "is in use, perhaps by another Understudy".into()
            } else {
                format!("cannot be used ({error})")
            };
            Failure::Data(format!(
                "port {} {cause}: choose another with --port, or 0 for any",
                self.port
            ))
        })?;
        writeln!(io::stdout(), "{}", server.address())?;
        let is_opened = !self.no_open && open::that_detached(server.address()).is_ok();
        let advice = if is_opened {
            "If no browser opens, go to that address."
        } else {
            "Open that address in a browser."
        };
        note(&format!("{advice} Ctrl-C ends Understudy."));
        Ok(server.run(store, Config::default())?)
    }
}
