//! A game's tree as a list of positions that a front end can step through.

use super::{LiveGame, squares};
use crate::{
    app::{
        Sides,
        study::score_text,
        view::{CoachLine, Node, Picture, Verdict},
    },
    chess::{
        board::{Color, Move},
        game::{move_label, numbered_line, san},
        pgn::{AnnotatedMove, Path, Variation},
        text::printable,
    },
    coach::{LINE_PLIES, ReviewedMove},
};

/// Words stay up for this many half-moves, to be read.
pub(super) const SPEECH_PLIES: usize = 5;
/// No more variations are shown once there are this many positions. They are still kept.
const MAX_NODES: usize = 3000;

impl LiveGame {
    pub(super) fn nodes(&self) -> Vec<Node> {
        let (line, mistakes) = (&self.record.line, self.mistakes());
        let mut nodes = vec![node(Path::main(0), Picture::start(&self.record.start))];
        nodes[0].comments = line.comments.iter().map(|comment| printable(comment)).collect();
        let standing = &line.moves[..self.plies()];
        for (ply, annotated) in standing.iter().enumerate() {
            let mut next = after(&nodes, ply, Path::main(ply + 1), annotated);
            next.remarks.clone_from(&self.state.notes[ply].remarks);
            let recent = &self.state.notes[(ply + 1).saturating_sub(SPEECH_PLIES)..=ply];
            for remark in recent.iter().flat_map(|note| &note.remarks) {
                next.speech[remark.speaker] = Some(remark.text.clone());
            }
            next.verdict =
                self.review.as_ref().and_then(|review| review.moves.get(ply)).map(verdict);
            nodes[ply].next = Some(ply + 1);
            nodes.push(next);
        }
        let after_mistakes = || mistakes.iter().map(|ply| ply + 1);
        for (place, node) in nodes.iter_mut().enumerate() {
            node.next_mistake = after_mistakes().find(|&at| at > place).or(after_mistakes().next());
            node.previous_mistake =
                after_mistakes().rfind(|&at| at < place).or(after_mistakes().next_back());
        }
        for (ply, annotated) in standing.iter().enumerate() {
            add_variations(&mut nodes, ply + 1, &Path::main(ply), &annotated.variations);
        }
        for (one, place) in
            self.review.iter().flat_map(|review| &review.moves).zip(1..=self.plies())
        {
            add_coach_lines(&mut nodes, place, one, standing[place - 1].variations.len());
        }
        for place in 0..nodes.len() {
            nodes[place].moods = Sides::from_fn(|side| self.mood(&nodes, place, side));
        }
        nodes
    }
}

/// Adds the lines that could have been played instead of a node's move, which starts at `fork`.
fn add_variations(nodes: &mut Vec<Node>, instead: usize, fork: &Path, variations: &[Variation]) {
    for (number, variation) in variations.iter().enumerate() {
        let (mut path, mut previous) = (fork.branch(number), nodes[instead].previous.unwrap_or(0));
        for (ply, annotated) in variation.moves.iter().enumerate() {
            let place = nodes.len();
            if place >= MAX_NODES {
                return;
            }
            let mut next = after(nodes, previous, path.next(), annotated);
            next.next_mistake = nodes[previous].next_mistake;
            next.previous_mistake = nodes[instead].previous_mistake;
            if ply == 0 {
                next.comments.splice(0..0, variation.comments.iter().map(|text| printable(text)));
                nodes[instead].variations.push(place);
            } else {
                nodes[previous].next = Some(place);
            }
            nodes.push(next);
            add_variations(nodes, place, &path, &annotated.variations);
            (path, previous) = (path.next(), place);
        }
    }
}

/// The better line and the refutation of a node's move, which has so many variations already.
fn add_coach_lines(nodes: &mut Vec<Node>, place: usize, one: &ReviewedMove, variations: usize) {
    let fork = Path::main(place - 1);
    let refutation = one.explanation.as_ref().map_or(&[][..], |why| &why.refutation);
    let better = &one.best[..one.judgement.map_or(0, |_| one.best.len().min(LINE_PLIES))];
    let better = add_line(nodes, place, place - 1, fork.branch(variations), better);
    let refutation = add_line(nodes, place, place, fork.branch(variations + 1).next(), refutation);
    if let Some(verdict) = &mut nodes[place].verdict {
        (verdict.better, verdict.refutation) = (better, refutation);
    }
}

fn add_line(
    nodes: &mut Vec<Node>,
    explains: usize,
    start: usize,
    mut path: Path,
    moves: &[Move],
) -> Option<CoachLine> {
    let (first, mv) = (nodes.len(), *moves.first()?);
    let [before, shown] = [start, explains].map(|place| &nodes[place].picture.position);
    let is_there = shown.piece_at(mv.from()) == before.piece_at(mv.from());
    let line = CoachLine {
        text: numbered_line(before, moves),
        first,
        arrow: is_there.then(|| squares(mv)),
    };
    let mut previous = start;
    for &mv in moves {
        path = path.next();
        let next = after(nodes, previous, path.clone(), &AnnotatedMove::new(mv));
        if previous != start {
            nodes[previous].next = Some(nodes.len());
        }
        previous = nodes.len();
        nodes.push(Node { explains: Some(explains), ..next });
    }
    Some(line)
}

fn node(path: Path, picture: Picture) -> Node {
    Node {
        path,
        label: String::new(),
        san: String::new(),
        uci: String::new(),
        picture,
        comments: Vec::new(),
        remarks: Vec::new(),
        speech: Sides::default(),
        moods: Sides::default(),
        verdict: None,
        previous: None,
        next: None,
        variations: Vec::new(),
        explains: None,
        previous_mistake: None,
        next_mistake: None,
    }
}

fn after(nodes: &[Node], previous: usize, path: Path, annotated: &AnnotatedMove) -> Node {
    let before = &nodes[previous].picture;
    Node {
        label: move_label(&before.position),
        san: san(&before.position, annotated.mv),
        uci: annotated.mv.uci(false),
        comments: annotated.prose().iter().map(|comment| printable(comment)).collect(),
        previous: Some(previous),
        ..node(path, before.after(annotated.mv))
    }
}

fn verdict(one: &ReviewedMove) -> Verdict {
    Verdict {
        mark: one.mark().into(),
        is_error: one.judgement.is_some(),
        score: score_text(one.scores[1], Color::White),
        headline: one.headline(),
        reason: one.reason().map(String::from),
        people: one.people_text(),
        better: None,
        refutation: None,
    }
}
