use super::{trend::Change, *};
use crate::{chess::pgn::Reader, coach::learn::Kept, coach::library::Speed};

const SOUND: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 1-0";
const LOOSE: [&str; 2] = [
    "1. e4 e5 2. Nf3 Nc6 3. Ng5 Qxg5 4. d3 Qg6 0-1",
    "1. e4 e5 2. Nf3 a6 3. Ng5 Qxg5 4. d3 Qg6 0-1",
];

/// As it is stored.
fn digest(tags: &str, moves: &str) -> String {
    let pgn = format!("[Site \"lichess.org\"]\n[WhiteElo \"1500\"]\n{tags}\n\n{moves}");
    let studied = StudiedGame::of(&Reader::of(&*pgn).record(1).unwrap(), Color::White);
    let review = studied.review(1500, &Signals::default(), &mut Analyst::default());
    serde_json::to_string(&Digest::of(&studied, &review)).unwrap()
}

/// One game a day.
fn report<'a>(games: impl IntoIterator<Item = &'a String>) -> Report {
    let mut digests: Vec<Digest> =
        games.into_iter().map(|text| serde_json::from_str(text).unwrap()).collect();
    for (digest, day) in digests.iter_mut().zip(chrono::NaiveDate::default().iter_days()) {
        digest.date = day.to_string();
    }
    Report::of_digests("Ann", &digests, Yardstick::default())
}

#[test]
fn the_costliest_habit_comes_first_and_a_trap_recurs_in_other_positions() {
    let (sound, loose) = (digest("", SOUND), LOOSE.map(|moves| digest("", moves)));
    let found = report([&loose[0], &loose[1], &sound].repeat(8));
    let names = Vec::from_iter(found.advice.iter().map(|advice| advice.weakness));
    assert!(
        names.len() == 2
            && names.contains(&Weakness::LooseMaterial)
            && names.contains(&Weakness::Opening),
        "{names:?}"
    );
    assert!(found.advice[0].points >= found.advice[1].points && found.advice[0].count == 16);
    let [trap] = &found.repeated_errors[..] else { panic!() };
    assert_eq!(
        (&*trap.name, trap.games, trap.positions),
        ("Leaving a piece undefended by Qxg5 from d8, as White", 16, 2)
    );
    assert_eq!((found.blind_spots[0].count, found.common_mistakes.len()), (16, 0));
    assert!(report([&loose[0]; 9]).advice.is_empty() && report([&sound; 20]).advice.is_empty());
}

#[test]
fn a_change_is_told_from_noise() {
    let [sound, loose] = [SOUND, LOOSE[0]].map(|moves| digest("[TimeControl \"180+0\"]", moves));
    let accuracy = |games: Vec<&String>| {
        let trend = report(games).trend.into_iter().find(|trend| trend.name == "Accuracy").unwrap();
        (trend.speed, trend.change, trend.periods.len())
    };
    let (poor, good) = ([&loose, &loose, &loose, &sound].repeat(4), [&sound; 16].to_vec());
    assert_eq!(accuracy([&poor[..], &good].concat()), (Speed::Blitz, Change::Better, 5));
    assert_eq!(accuracy([&good[..], &poor].concat()).1, Change::Worse);
    assert_eq!(accuracy([&poor[..], &poor[3..], &good[..3]].concat()).1, Change::Noise);
}

#[test]
fn the_clock_shows_a_rushed_mistake_a_slow_recapture_and_what_a_flag_cost() {
    let moves = "1. e4 {[%clk 0:10:00]} d5 2. Nc3 {[%clk 0:09:55]} dxe4 3. Nxe4 {[%clk 0:09:00]} e5 \
                 4. Ng5 {[%clk 0:08:59]} Qxg5 0-1";
    let found = report([&digest("[TimeControl \"600+0\"]", moves)]);
    let time = found.time.as_ref().unwrap();
    assert_eq!((time.rushed_errors, time.slow_easy_moves, time.timed_seconds), (1, 1, 61.0));
    let text = found.sheet().text().join("\n");
    assert!(
        text.contains("A critical move, made in 1 second\n")
            && text.contains("An easy move, made in 55 seconds"),
        "{text}"
    );

    let flagged = digest("[Termination \"Time forfeit\"]", &SOUND.replace("1-0", "0-1"));
    let advice = report([&flagged; 20]).advice;
    assert_eq!((advice[0].weakness, advice[0].count), (Weakness::Flagging, 20));
    assert!((45.0..60.0).contains(&advice[0].cost));
}
