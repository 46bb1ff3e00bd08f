//! What the page is told, as JSON. `page/types.d.ts` describes each.

use serde_json::{Value, json};

use super::{
    session::{OpenDrill, Session},
    setup::id,
};
use crate::{
    app::play::{Gesture, LiveGame, Picture, squares},
    chess::{
        board::Color,
        game::{Game, san},
        text::excerpt,
    },
    coach::{Review, analysis::Insight},
    engine::{eval::winning_chance, persona, search::Limits, tactics::Judgement},
    host::personalities::{self, Listed},
};

const INSIGHT_NODES: u64 = 20_000;
const GAMES_LISTED: usize = 200;

pub(super) fn state(session: &Session) -> Value {
    json!({
        "game": session.live.as_ref().map(|live| game(live, session)),
        "drill": session.drill.as_ref().map(drill),
        "upload": session.upload,
        "job": session.job,
        "notices": session.told.notices,
    })
}

fn game(live: &LiveGame, session: &Session) -> Value {
    let (told, can_move) = (&session.told, live.check_turn().is_ok());
    let mut value = json!({
        "id": live.id(),
        "turn": session.turn,
        "pictures": Picture::all(live.game()),
        "near": live.near_side().index(),
        "gestures": if can_move { Gesture::all(live.game().position(), live.is_chess960()) } else { Vec::new() },
        "is_clock_running": live.countdown().is_some(),
        "has_begun": live.has_begun(),
        "has_tutor": live.has_tutor,
        "announcement": told.announcement,
        "message": told.message,
        "hint": told.hint.map(squares),
        "warned": told.warned.map(|mv| json!({ "squares": squares(mv), "uci": mv.uci(live.is_chess960()) })),
        "standing": told.standing,
        "review": live.review().map(|review| self::review(review, live)),
    });
    value["snapshot"] = json!(live.snapshot());
    value
}

fn review(review: &Review, live: &LiveGame) -> Value {
    let moves = review.moves.iter().map(|one| {
        let refutation = one.explanation.as_ref().and_then(|explanation| explanation.refutation.first());
        json!({
            "mark": one.mark(),
            "score": one.scores[1].mate().filter(|&moves| moves == 0).map_or(one.scores[1].to_string(), |_| "Mate".into()),
            "reason": one.reason(),
            "company": one.people_text(),
            "better": one.better_line(),
            "best": one.judgement.and(one.best.first()).copied().map(squares),
            "refutation": refutation.copied().map(squares),
        })
    });
    let side = |side: Color| {
        let counts = Judgement::ALL.map(|judgement| review.count(side, judgement));
        json!({ "accuracy": review.accuracy(side), "counts": counts })
    };
    json!({
        "moves": Value::from_iter(moves),
        "chances": Value::from_iter(review.scores().iter().map(|score| winning_chance(score.0).round())),
        "sides": Color::ALL.map(side),
        "mistakes": live.mistakes(),
    })
}

fn drill(open: &OpenDrill) -> Value {
    let (drill, exercise) = (&open.drill, open.drill.exercise());
    json!({
        "is_retry": open.is_retry,
        "picture": Picture::all(drill.game()).pop(),
        "near": exercise.position().turn().index(),
        "gestures": if drill.is_open() { Gesture::all(drill.position(), exercise.chess960) } else { Vec::new() },
        "is_finished": drill.is_finished(),
        "progress": drill.progress(),
        "task": exercise.task(),
        "source": exercise.source,
        "played": exercise.played.filter(|_| drill.position() == exercise.position()).map(squares),
        "feedback": open.feedback.text,
        "is_wrong": open.feedback.is_wrong,
        "arrow": open.feedback.arrow.map(squares),
    })
}

pub(super) fn cast(session: &mut Session) -> Value {
    let (record, (cast, problems)) = (session.store.record(), personalities::cast());
    let (scores, suggestion) = (record.scores(), record.suggestion());
    let card = |listed: &Listed| {
        let personality = &listed.personality;
        json!({
            "id": id(listed),
            "name": personality.name(),
            "is_own": listed.file.is_some(),
            "is_learned": personality.origin.is_some(),
            "description": personality.description,
            "origin": personality.origin_text(),
            "rating": personality.strength().rating(),
            "tendencies": personality.tendencies(),
            "openings": Color::ALL.map(|side| personality.favourite_openings(side)),
            "score": scores.get(personality.name()).map(|tally| [tally.won, tally.drawn, tally.lost]),
        })
    };
    json!({
        "cards": Value::from_iter(cast.iter().map(card)),
        "problems": problems,
        "suggested": suggestion.name.to_lowercase(),
        "rating": record.established_rating(),
        "levels": persona::LEVEL_WORDS.iter().zip(1..).map(|(words, level)| (persona::Strength::of_level(level).rating(), words)).collect::<Vec<_>>(),
    })
}

pub(super) fn progress(session: &mut Session) -> Value {
    let record = session.store.record();
    let games = record.games.iter().rev().take(GAMES_LISTED).map(|game| {
        json!({
            "id": game.id,
            "date": excerpt(&game.date),
            "opponent": excerpt(&game.opponent),
            "rating": game.opponent_rating,
            "color": excerpt(&game.color),
            "result": game.result,
            "rated": game.rated,
        })
    });
    json!({
        "standing": record.standing(),
        "ratings": record.ratings(),
        "ladder": record.ladder(),
        "achievements": record.achievements(),
        "practice": session.store.practice_queue().map_err(|problem| session.told.notices = vec![problem]).ok(),
        "games": Value::from_iter(games),
    })
}

pub(super) fn insight(game: &Game, rating: u32) -> Value {
    let (insight, position) =
        (Insight::of(game, &Limits::nodes(INSIGHT_NODES), 1, rating), game.position());
    let people =
        insight.human_moves.iter().map(|one| (san(position, one.odds.mv), one.odds.probability));
    let celebrities = insight.celebrities.iter().map(|one| (one.name, san(position, one.mv)));
    json!({ "rating": rating, "people": Vec::from_iter(people), "celebrities": Vec::from_iter(celebrities) })
}
