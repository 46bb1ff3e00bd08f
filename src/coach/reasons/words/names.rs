//! Pieces and material in words.

use crate::{
    chess::board::{Role, Square},
    coach::reasons::material::Material,
    engine::tactics::Placed,
};

pub fn name(piece: Placed) -> String {
    match piece.role {
        Role::King => "the king".into(),
        role => format!("the {} on {}", role.name(), piece.square),
    }
}

/// A square, or the piece that stands on it.
pub fn place(square: Square, role: Option<Role>) -> String {
    role.map_or(square.to_string(), |role| name(Placed { role, square }))
}

/// Such as `a, b and c`.
pub fn listed(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub fn number(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four"];
    words.get(count).map_or(count.to_string(), |&word| word.into())
}

/// Such as `the queen and two knights`, from roles that are in order.
pub fn roles(roles: &[Role]) -> String {
    listed(roles.chunk_by(|a, b| a == b).map(|same| match *same {
        [Role::Queen] => "the queen".into(),
        [role] => format!("a {}", role.name()),
        _ => format!("{} {}s", number(same.len()), same[0].name()),
    }))
}

/// What a line wins. A piece that went before it is set apart, as the line does not show it.
pub fn material(material: &Material, is_plain: bool) -> String {
    let Some(taken) = material.taken else { return net_material(material, is_plain) };
    let given = Some(roles(&material.given)).filter(|given| !given.is_empty());
    let price = listed(given.into_iter().chain([format!("the {} just taken", taken.name())]));
    format!("{} for {price}", roles(&material.won))
}

/// What a line and the error before it come to.
pub fn net_material(material: &Material, is_plain: bool) -> String {
    let mut given: Vec<Role> = material.given.iter().copied().chain(material.taken).collect();
    given.sort_by(|left, right| right.cmp(left));
    match (&material.won[..], &given[..], material.piece) {
        _ if material.is_regained => "the material back".into(),
        ([], ..) => "material".into(),
        (.., Some(piece)) if piece.role == Role::Queen => "the queen".into(),
        (.., Some(piece)) => name(piece),
        ([Role::Rook], [Role::Bishop | Role::Knight], _) if !is_plain => "the exchange".into(),
        (won, [], _) => roles(won),
        (won, given, _) => format!("{} for {}", roles(won), roles(given)),
    }
}
