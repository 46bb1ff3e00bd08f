//! The search's numbers as options, for `scripts/spsa.py`.

use vampirc_uci::UciOptionConfig;

use crate::{chess::text::excerpt, engine::search::TUNABLES};

/// Each reaches this many of its steps either way.
const REACH: i32 = 3;

pub(super) fn declarations() -> impl Iterator<Item = UciOptionConfig> {
    TUNABLES.iter().map(|number| {
        let [default, min, max] =
            [0, -REACH, REACH].map(|steps| Some((number.default + steps * number.step).into()));
        UciOptionConfig::Spin { name: number.name.into(), default, min, max }
    })
}

/// `None` if the option is not one of these.
pub(super) fn set(name: &str, value: &str) -> Option<Result<(), String>> {
    let number = TUNABLES.iter().find(|number| number.name == name)?;
    let range = number.default - REACH * number.step..=number.default + REACH * number.step;
    let within = value.parse().ok().filter(|value| range.contains(value));
    let refusal = || format!("{name} is unchanged: '{}' is not in {range:?}", excerpt(value));
    Some(within.map(|value| number.set(value)).ok_or_else(refusal))
}
