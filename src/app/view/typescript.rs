//! The page's types are made from the Rust ones.

use ts_rs::TS;

use super::*;
use crate::{
    app::{
        Action, Against, Command, Cursor, DrillCommand, Focus, RepertoireChange, Reply, Seat,
        Setup, StudyCommand, StudySource, Subject,
        import::{ImportTally, Site},
        profile::*,
        tournament::{Entries, Format},
    },
    chess::{
        board::{Color, Handicap},
        pgn::Path,
    },
    coach::{
        library::Filter,
        report::{Frequency, sheet},
    },
};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/ui/web/page/protocol.d.ts");

macro_rules! declarations {
    ($($name:ty)*) => {
        [$(format!("{}{}\n", <$name>::docs().unwrap_or_default(), <$name>::decl(&ts_rs::Config::new()))),*]
    };
}

#[test]
fn the_pages_types_are_current() {
    let declarations = declarations![
        Color Path Sides<u32> Focus Cursor Place Action Command StudySource StudyCommand DrillCommand Setup Seat Reply
        Preferences FormChoices Scheme SquareColors BoardKind PieceSet PieceColors
        Update View SharedGame Profile Page HomeView CastView StartsView StartPreview StrengthView CardView CardOpening Tally
        GamesView GameRow Source Fate ProgressView Suggestion Rung Achievement DrillView JobView JobState
        GameView OutcomeView PlayerView ClockView Node Mood Remark Picture LegalMove Verdict ReviewView SideReview
        CoachLine InsightView InsightMove Event EventKind
        Filter Site ImportTally AccountView ReviewQueue ReportView RatingHistory Frequency
        sheet::Sheet sheet::Section sheet::Row sheet::Bar Chart sheet::Point sheet::Figure sheet::Example
        Subject Against RepertoireChange TrainView EndgameRow OpeningRow RepertoireView RepertoireSheet DepartureRow
        PlanView BookView BranchRow RepertoireHere
        Handicap AidView Crowns Entries Format TournamentsView TournamentRow Leader EntrantView TournamentView
        RoundView PairingView Offer BracketRound TieView TableRow
        StudyRow StudyView StudyNode PositionView Evaluation EngineLine LineMove Explained MoveRow Trap
    ];
    let heading =
        "// Made from the types of `app` by `UPDATE_TYPES=1 cargo test --lib typescript`.";
    let text = format!("{heading}\n\n{}", declarations.join("\n")).replace(" \n", "\n");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(FILE, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(FILE).unwrap() == text,
        "protocol.d.ts is stale: see its first line"
    );
}
