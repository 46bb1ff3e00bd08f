//! A study's tree, as a list that a front end can draw and step through.

use super::Study;
use crate::{
    app::view::StudyNode,
    chess::{
        board::Position,
        game::{move_label, san},
        pgn::{Variation, prose},
        text::printable,
    },
};

/// By their numbers in PGN, from 1.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl Study {
    pub fn nodes(&self) -> Vec<StudyNode> {
        let line = &self.record.line;
        let comment = printable(&prose(&line.comments).join(" "));
        let mut nodes = vec![StudyNode { comment, ..StudyNode::default() }];
        add_line(&mut nodes, 0, self.record.start.clone(), line);
        nodes
    }
}

fn add_line(
    nodes: &mut Vec<StudyNode>,
    mut previous: usize,
    mut position: Position,
    line: &Variation,
) {
    for annotated in &line.moves {
        let (place, mv) = (nodes.len(), annotated.mv);
        let mark =
            annotated.nags.iter().find_map(|&nag| MARKS.get(usize::from(nag).checked_sub(1)?));
        nodes[previous].next.push(place);
        nodes.push(StudyNode {
            uci: mv.uci(false),
            label: move_label(&position),
            san: san(&position, mv),
            mark: mark.copied().unwrap_or_default().into(),
            comment: printable(&annotated.prose().join(" ")),
            next: Vec::new(),
        });
        for variation in &annotated.variations {
            add_line(nodes, previous, position.clone(), variation);
        }
        (previous, position) = (place, position.after(mv));
    }
}
