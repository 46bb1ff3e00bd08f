//! `understudy web`

use std::io::{self, IsTerminal, Write};

use qrcode::render::unicode::Dense1x2;

use super::{
    Done, Failure,
    failure::note,
    store::{self, ProfileFlag},
};
use crate::{
    app::Config,
    engine::parallel::cores,
    host::files::data_folder,
    ui::web::{Devices, Home, serve},
};

/// Play in your browser, on a flat board or in 3D
#[derive(clap::Args)]
#[command(after_help = "\
It needs no account and no network, and without --lan only this computer can reach it. Games, your record and
practice are shared with 'understudy play'. Ctrl-C ends it; every game is saved as it goes.
The address stays the same, so it can be bookmarked. If a copy is running, that one is opened.

Examples:
  understudy web
  understudy web --lan
  understudy web --port 0 --no-open")]
pub(super) struct Web {
    /// The port to listen on; 0 picks a free one, as does one that is taken [default: 6464]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Also serve the local network, for phones and tablets that join by a code (plain HTTP)
    #[arg(long)]
    lan: bool,
    #[command(flatten)]
    profile: ProfileFlag,
}

impl Web {
    pub fn run(self) -> Done {
        // One core is left to the browser.
        let reviewers = cores().saturating_sub(1).max(1);
        let config =
            Config { is_shared: self.lan, reviewers, reviews_unseen: true, ..Config::default() };
        let mut runtime = store::open(&self.profile, config)?;
        let data = data_folder().unwrap_or_default();
        let home = Home::open(&data).map_err(|error| {
            Failure::Data(format!(
                "the page's address cannot be kept in {}: {error}",
                data.display()
            ))
        })?;
        // A page takes its profile from the address, whichever copy serves it.
        let query = match self.profile.is_given() {
            true => format!("?profile={}", runtime.session().profile()),
            false => String::new(),
        };
        if let Some(port) = home.running(self.port) {
            if self.lan {
                return Err(Failure::Data(format!(
                    "Understudy is running already, on port {port}: end that with Ctrl-C first, or choose another --port"
                )));
            }
            let advice = self.announce(&home, port, &query)?;
            note(&format!("Understudy is running already. {advice}"));
            return Ok(());
        }
        let bound = home.bind(self.port, self.lan)?;
        if let Some((port, error)) = &bound.missed {
            note(&format!(
                "Port {port} cannot be used ({}), so it is {}.",
                error.kind(),
                bound.port
            ));
        }
        let advice = self.announce(&home, bound.port, &query)?;
        let devices = self.lan.then(|| home.devices(bound.port));
        devices.iter().for_each(invite);
        note(&format!("{advice} Ctrl-C ends Understudy."));
        serve(bound.listener, home, devices, runtime)?.map_err(Failure::data)
    }

    /// Prints the address and opens it. Returns what is left for the person to do.
    fn announce(&self, home: &Home, port: u16, query: &str) -> Done<&'static str> {
        writeln!(io::stdout(), "{}{query}", home.address(port))?;
        let open = || open::that_detached(home.invitation(port)? + query);
        Ok(if !self.no_open && open().is_ok() {
            "If no browser opens, go to that address."
        } else {
            "Open that address in a browser."
        })
    }
}

fn invite(devices: &Devices) {
    let drawing = devices.qr_code().map(|code| code.render::<Dense1x2>().build());
    // A scanner needs dark on light, whatever the terminal's own colours are.
    let (start, end) =
        if io::stderr().is_terminal() { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
    for line in drawing.unwrap_or_default().lines() {
        writeln!(io::stderr(), "{start}{line}{end}").ok();
    }
    note(&format!(
        "On another device, scan that, or open {} and type the code {}.",
        devices.origins().join(" or "),
        devices.code()
    ));
    note("This is plain HTTP, for a network that you trust.");
}
