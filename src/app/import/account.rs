//! An account on a site, and the fetching of its games, one request after another.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Batch, chesscom, lichess};
use crate::{
    app::{Refusal, view::Source},
    chess::text::excerpt,
};

const LONGEST_NAME: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChessSite"))]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Lichess,
    ChessCom,
}

impl Site {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lichess => "Lichess",
            Self::ChessCom => "Chess.com",
        }
    }

    /// Where its API is.
    pub fn address(self) -> &'static str {
        match self {
            Self::Lichess => "https://lichess.org",
            Self::ChessCom => "https://api.chess.com",
        }
    }

    pub(super) fn source(self) -> Source {
        match self {
            Self::Lichess => Source::Lichess,
            Self::ChessCom => Source::ChessCom,
        }
    }
}

/// A GET request, for the host to make.
#[derive(Deserialize, Serialize)]
pub struct Download {
    pub site: Site,
    /// With its query.
    pub path: String,
    pub accept: String,
}

/// What came of a download, beside as much of its body as has arrived.
#[derive(Default)]
pub struct Response {
    /// `None` if the site was not reached.
    pub status: Option<u16>,
    /// Why it was not, or why the body is not whole.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum DownloadError {
    /// With the cause.
    Unreachable(String),
    Unknown,
    Closed,
    Limited,
    Refused(u16),
    CutOff,
    Garbled,
}

/// It remembers how much of its games has been fetched.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Account {
    pub site: Site,
    /// As it was typed.
    pub name: String,
    /// The day on which all its games were last had.
    pub updated: Option<NaiveDate>,
    pub(super) lichess: lichess::Cursor,
    /// Chess.com's that will not change any more, such as `2026/01`.
    pub(super) months: Vec<String>,
}

impl Account {
    /// `text` is a name, or the address of its page.
    pub fn new(site: Site, text: &str) -> Result<Self, Refusal> {
        let text = text.trim();
        let named = ["/@/", "/member/"].into_iter().find_map(|mark| text.split_once(mark));
        let name = named.and_then(|(_, rest)| rest.split(['/', '?']).next());
        let name = name.unwrap_or(text.trim_start_matches('@'));
        let is_allowed =
            |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
        if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_allowed) {
            return Err(Refusal::BadAccount { name: excerpt(text), site: site.name() });
        }
        let lichess = lichess::Cursor::default();
        Ok(Self { site, name: name.into(), updated: None, lichess, months: Vec::new() })
    }

    pub fn is(&self, other: &Self) -> bool {
        self.site == other.site && self.name.eq_ignore_ascii_case(&other.name)
    }

    /// Such as `Ann on Lichess`.
    pub fn title(&self) -> String {
        format!("{} on {}", self.name, self.site.name())
    }

    /// Says what went wrong, and what to do.
    pub fn explain(&self, error: &DownloadError) -> String {
        let (site, name) = (self.site.name(), &self.name);
        match error {
            DownloadError::Unreachable(cause) => {
                format!(
                    "{site} cannot be reached ({}). Check the network, and try again.",
                    excerpt(cause)
                )
            }
            DownloadError::Unknown => format!("There is no account called {name} on {site}."),
            DownloadError::Closed => format!("The account {name} on {site} is closed."),
            DownloadError::Limited => {
                format!(
                    "{site} has had too many requests, and asks for a minute's rest. Then try again."
                )
            }
            DownloadError::Refused(status) => {
                format!("{site} answered with the error {status}. Try again later.")
            }
            DownloadError::CutOff => format!("The reply from {site} was cut off. Try again."),
            DownloadError::Garbled => format!(
                "The reply from {site} cannot be read. The network may want you to sign in first."
            ),
        }
    }
}

/// The next request for an account's games.
#[derive(Clone, Deserialize, Serialize)]
pub struct Fetch {
    pub account: Account,
    pub(super) step: Step,
    pub(super) today: NaiveDate,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) enum Step {
    /// A page of Lichess's games. After a pass that was cut short earlier, another follows for new games.
    Games {
        is_resumed: bool,
    },
    /// Chess.com's list of months.
    Archives,
    /// The last of these, which are oldest first.
    Months {
        left: Vec<String>,
        newest: String,
    },
    /// No game was found, and the account's own entry may tell why.
    Status {
        is_missing: bool,
    },
    Done,
}

impl Fetch {
    pub fn first(account: Account, today: NaiveDate) -> Self {
        let step = match account.site {
            Site::Lichess => Step::Games { is_resumed: account.lichess.is_midway() },
            Site::ChessCom => Step::Archives,
        };
        Self { account, step, today }
    }

    /// `None` once all games are had.
    pub fn download(&self) -> Option<Download> {
        const JSON: &str = "application/json";
        let (site, name) = (self.account.site, self.account.name.to_ascii_lowercase());
        let (path, accept) = match (&self.step, site) {
            (Step::Games { .. }, _) => {
                (self.account.lichess.path(&name), "application/x-chess-pgn")
            }
            (Step::Archives, _) => (format!("/pub/player/{name}/games/archives"), JSON),
            (Step::Months { left, .. }, _) => {
                (format!("/pub/player/{name}/games/{}", left.last()?), JSON)
            }
            (Step::Status { .. }, Site::Lichess) => (format!("/api/user/{name}"), JSON),
            (Step::Status { .. }, Site::ChessCom) => (format!("/pub/player/{name}"), JSON),
            (Step::Done, _) => return None,
        };
        Some(Download { site, path, accept: accept.into() })
    }

    /// Whether the replies so far show that there is such an account.
    pub fn has_account(&self) -> bool {
        !matches!(self.step, Step::Status { .. })
    }

    /// Goes on past a reply. Whatever the error, the account has moved on only by the games in the batch.
    pub fn read(
        &mut self,
        response: Response,
        body: &str,
        batch: &mut Batch,
    ) -> Result<(), DownloadError> {
        let Response { status, problem } = response;
        let is_whole = problem.is_none();
        let status =
            status.ok_or_else(|| DownloadError::Unreachable(problem.unwrap_or_default()))?;
        self.step = match (status, self.step.clone()) {
            (429, _) => return Err(DownloadError::Limited),
            (_, Step::Status { is_missing }) => {
                let entry: serde_json::Value = serde_json::from_str(body).unwrap_or_default();
                let status = entry["status"].as_str().unwrap_or_default();
                if entry["disabled"] == true || status.starts_with("closed") {
                    return Err(DownloadError::Closed);
                } else if is_missing {
                    return Err(DownloadError::Unknown);
                }
                Step::Done
            }
            (410, Step::Games { .. } | Step::Archives) => return Err(DownloadError::Closed),
            (404, Step::Games { .. } | Step::Archives) => Step::Status { is_missing: true },
            (200, Step::Games { is_resumed }) => {
                lichess::read(&mut self.account, is_resumed, body, is_whole, batch)?
            }
            (200, Step::Archives) => chesscom::read_archives(&self.account, body, is_whole)?,
            (200, Step::Months { left, newest }) => {
                chesscom::read_month(self, left, newest, body, batch)?
            }
            // One month that is listed and is not there must not hold back those before it.
            (404 | 410, Step::Months { mut left, newest }) => {
                left.pop();
                Step::Months { left, newest }
            }
            _ => return Err(DownloadError::Refused(status)),
        };
        if self.download().is_none() {
            self.account.updated = Some(self.today);
        }
        Ok(())
    }
}
