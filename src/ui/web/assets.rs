//! The page's files, which are part of the program.

use crate::coach::diagram::PIECES;

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "icon.svg" "base.css" "board.css" "table.css" "pages.css" "study.css" "library.css" "train.css"
    "tournaments.css" "scheme.js" "pages.js" "tournaments.js" "tournament.js"
    "main.js" "api.js" "session.js" "address.js" "dom.js" "dialogs.js" "masthead.js"
    "prefs.js" "settings.js" "sound.js" "notation.js"
    "gallery.js" "card.js" "setup.js" "starts.js" "games.js" "progress.js" "job.js" "drill.js"
    "game.js" "controls.js" "outcome.js" "players.js" "moves.js" "review.js" "graph.js" "steps.js"
    "filters.js" "accounts.js" "chart.js" "report.js" "train.js" "repertoire.js" "plan.js" "book.js"
    "studies.js" "editor.js" "study.js" "tree.js" "findings.js" "people.js"
    "board.js" "promotion.js" "sketch.js" "flat.js" "picture.js" "surface.js" "captures.js" "faces.js" "dresser.js" "sets.js"
    "solid.js" "renderer.js" "matrix.js" "shapes.js" "meshes.js" "figures.js" "motions.js" "stage.js"
];
/// The modules that the page imports only when it wants them, one a line.
const ON_DEMAND: &str = include_str!("page/on-demand.txt");

/// With its drawings, and with its modules named so that they load side by side.
pub(super) fn index() -> String {
    let is_preloaded = |name: &str| name != "scheme.js" && ON_DEMAND.lines().all(|one| one != name);
    let modules = FILES.iter().filter(|(name, _)| name.ends_with(".js") && is_preloaded(name));
    let preloads: String = modules
        .map(|(name, _)| format!("<link rel=\"modulepreload\" href=\"page/{name}\">"))
        .collect();
    let drawings =
        [PIECES, include_str!("page/emblems.svg"), include_str!("page/icons.svg")].concat();
    include_str!("page/index.html")
        .replace("<!-- preloads -->", &preloads)
        .replace("<!-- drawings -->", &drawings)
}

/// Its media type and content.
pub(super) fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, content) = FILES.iter().find(|(known, _)| *known == name)?;
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, content))
}
