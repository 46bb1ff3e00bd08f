//! What the `Variant` tag may say.

/// Whether the tag's value means Chess960. `None` for a game with other rules.
pub(super) fn is_chess960(variant: &str) -> Option<bool> {
    let plain =
        variant.to_lowercase().replace("chess", "").replace(|c: char| !c.is_alphanumeric(), "");
    match plain.as_str() {
        "" | "standard" | "normal" | "classic" | "classical" | "orthodox" | "regular" => {
            Some(false)
        }
        "fromposition" | "setup" | "thematic" | "odds" | "handicap" | "nocastle" => Some(false),
        // Servers put the speed here, and number the games that only start from another position.
        "bullet" | "lightning" | "blitz" | "rapid" | "untimed" => Some(false),
        "wild2" | "wild3" | "wild4" | "wild5" | "wild8" | "wild8a" => Some(false),
        "960" | "9lx" | "frc" | "dfrc" | "freestyle" | "wildfr" | "wild22" => Some(true),
        "fischerandom" | "fischerrandom" | "fisherrandom" | "doublefischerrandom" => Some(true),
        _ => None,
    }
}
