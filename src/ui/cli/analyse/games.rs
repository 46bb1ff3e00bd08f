//! Prints reviewed games.

use std::{
    cell::RefCell,
    io::{self, Write},
};

use serde_json::{Map, Value, json};

use super::{Format, verdict};
use crate::{
    chess::{board::Color, game::san, openings::Opening, pgn::Record},
    coach::{Effort, Graphs, Review, library::Speed, review_games},
    engine::tactics::Judgement,
    ui::cli::{
        Done,
        failure::note,
        input::Input,
        json::{line, rounded, uci_moves},
        output::Output,
        progress::ProgressDisplay,
    },
};

pub(super) fn annotate(
    input: Input,
    effort: &Effort,
    format: Format,
    graph: Option<Output>,
) -> Done {
    let (progress, mut graphs) = (RefCell::new(ProgressDisplay::new()), Graphs::default());
    let (mut searched, mut good, mut bad) = (0, 0, 0);
    let note_searched = |more| {
        searched += more;
        progress.borrow_mut().show("Moves analysed:", searched, None);
    };
    review_games(input.reader, effort, note_searched, |reviewed| {
        progress.borrow().aside(|| {
            let Ok((number, record, review)) =
                reviewed.inspect_err(|problem| note(&format!("error: {}: {problem}", input.name)))
            else {
                bad += 1;
                return Ok(());
            };
            good += 1;
            for warning in &record.warnings {
                note(&format!("warning: {}: {warning}", input.name));
            }
            if graph.is_some() || format == Format::Svg {
                graphs.add(record, &review);
            }
            let text = match format {
                Format::Pgn => review.annotate(record).to_string(),
                Format::Json => line(&describe(number, record, &review)) + "\n",
                Format::Svg => String::new(),
            };
            io::stdout().write_all(text.as_bytes())
        })
    })?;
    drop(progress);
    if graphs.left_out > 0 {
        note(&format!("warning: the graph shows the first {} games only", Graphs::LIMIT));
    }
    match graph {
        _ if good == 0 => {}
        Some(file) => file.write(&graphs.svg())?,
        None if format == Format::Svg => io::stdout().write_all(graphs.svg().as_bytes())?,
        None => {}
    }
    verdict(&input.name, "game", good, bad)
}

fn describe(number: usize, record: &Record, review: &Review) -> Value {
    let analysis = review.moves.iter().map(|one| {
        let explanation = one.explanation.as_ref();
        json!({
            "san": san(&one.before, one.mv),
            "score": one.scores[1],
            "loss": rounded(one.loss.into(), 1),
            "judgement": one.judgement.map(Judgement::name),
            "best": uci_moves(&one.best, record.chess960),
            "mark": one.nag().map(|_| one.mark()),
            "allows": explanation.map_or(&[][..], |explanation| &explanation.allows),
            "misses": explanation.map_or(&[][..], |explanation| &explanation.misses),
            "explanation": one.reason(),
            "causes": explanation.map_or(&[][..], |explanation| &explanation.causes),
            "refutation": uci_moves(explanation.map_or(&[], |explanation| &explanation.refutation), record.chess960),
            "people": one.people.map(|people| json!({
                "elo": people.rating,
                "played": rounded(people.played.into(), 3),
                "best": rounded(people.best.into(), 3),
            })),
        })
    });
    let [white, black] = Color::ALL.map(|side| {
        let [inaccuracies, mistakes, blunders] = Judgement::ALL.map(|judgement| review.count(side, judgement));
        json!({ "accuracy": review.accuracy(side), "inaccuracies": inaccuracies, "mistakes": mistakes, "blunders": blunders, "estimated_rating": review.estimated_rating(side, Speed::of(&record.tags)) })
    });
    let comments =
        record.line.moves.iter().map(|annotated| Vec::from_iter(annotated.all_comments()));
    let analysis = analysis.zip(comments).map(|(mut entry, comments)| {
        entry["comments"] = json!(comments);
        entry
    });
    json!({
        "game": number,
        "tags": Map::from_iter(record.tags.0.iter().map(|(name, value)| (name.clone(), json!(value)))),
        "start_fen": record.start.to_string(),
        "chess960": record.chess960,
        "moves": uci_moves(review.game.moves(), record.chess960),
        "final_fen": review.game.position().to_string(),
        "result": record.result.text(),
        "opening": Opening::of(&review.game),
        "white": white,
        "black": black,
        "analysis": Value::from_iter(analysis),
    })
}
