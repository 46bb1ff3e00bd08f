//! Hands each action to the part of the session that carries it out.

use super::{Request, Session, backup};
use crate::app::{
    Action, Actor, Refusal, Reply, game::LiveGame, import::Account, refusal::why_not, starts,
    store::Which, view::Picture,
};

impl Session {
    pub(super) fn dispatch(&mut self, actor: Actor, action: Action) -> Result<Reply, Refusal> {
        Self::check_allowed(actor, &action)?;
        let (profile, done) = (actor.profile, |()| Reply::Done);
        match action {
            Action::NewGame { setup } => self.new_game(actor, setup),
            Action::FindStarts { text } => Ok(Reply::Starts(starts::find(&text).into())),
            Action::FindMoves { fen } => {
                let position = fen.parse().map_err(Refusal::BadFen)?;
                Ok(Reply::Moves { moves: Picture::start(&position).legal_moves() })
            }
            Action::ExplainMove { fen, from, to } => {
                let position = fen.parse().map_err(Refusal::BadFen)?;
                Ok(why_not(&position, &from, &to).map_or(Reply::Done, |text| Reply::Text { text }))
            }
            Action::DeclareLevel { rating } => self.declare_level(profile, rating).map(done),
            Action::Join { game } => self.join(actor, game),
            Action::Start(start) => self.start_game(profile, *start),
            Action::Play { game, turn, side, command } => {
                self.change_game(profile, &game, |live| live.apply(actor, turn, side, command))
            }
            Action::Rematch { game } => self.rematch(actor, &game),
            Action::Review { game } => self.change_game(profile, &game, LiveGame::ask_for_review),
            Action::Insight { game, path } => {
                self.change_game(profile, &game, |live| live.ask_for_insight(path))
            }
            Action::Try { game, plies, moves } => {
                self.change_game(profile, &game, |live| live.try_moves(plies, &moves))
            }
            Action::ExportGames { games } => self.export(profile, games),
            Action::RemoveGames { games } => self.remove_games(actor, games).map(done),

            Action::NewTournament { entries } => self.new_tournament(profile, entries),
            Action::OpenPairing { tournament, number } => {
                self.open_pairing(profile, &tournament, number)
            }
            Action::PlayOutRound { tournament, round } => {
                self.play_out_round(profile, &tournament, round).map(done)
            }
            Action::RemoveTournament { tournament } => {
                self.remove_tournament(profile, tournament).map(done)
            }

            Action::Import { upload, player } => {
                self.start_job(profile, Request::Import { upload, player }, None)
            }
            Action::Download { site, name } => self.start_job(
                profile,
                Request::Download { account: Account::new(site, &name)? },
                None,
            ),
            Action::ForgetAccount { site, name } => {
                self.forget_account(profile, &Account::new(site, &name)?).map(done)
            }
            Action::PauseReviews { is_paused } => {
                Ok(self.pause_reviews(profile, is_paused).map(done)?)
            }
            Action::ExportSelection { filter } => self.export_selection(profile, &filter),

            Action::OpenStudy { source } => self.begin_study(actor, source),
            Action::EditStudy { study, line, command } => {
                self.change_study(profile, &study, |study| study.apply(&line, command))
            }
            Action::RenameStudy { study, name } => {
                self.change_study(profile, &study, |study| study.rename(&name))
            }
            Action::ExportStudy { study } => {
                Ok(Reply::Pgn { text: self.open_study(profile, &study)?.study.pgn() })
            }
            Action::RemoveStudy { study } => self.remove_study(profile, study).map(done),

            Action::Retry { game, path } => self.retry(profile, &game, path),
            Action::Drill { drill, turn, command } => {
                self.drill(profile, &drill, turn, command).map(done)
            }
            Action::Train { subject } => self.train(actor, subject),
            Action::PlayOn { drill } => self.play_on(actor, &drill),
            Action::ChangeRepertoire { side, change } => {
                self.change_repertoire(profile, side, change)
            }
            Action::ExportRepertoire { side } => {
                Ok(Reply::Pgn { text: self.repertoire(profile, side)?.0.into() })
            }
            Action::ImportRepertoire { upload, side } => {
                self.start_job(profile, Request::Repertoire { upload, side }, None)
            }
            Action::Scout { upload, player } => {
                self.start_job(profile, Request::Scout { upload, player }, None)
            }
            Action::ScoutAccount { site, name } => self.start_job(
                profile,
                Request::ScoutAccount { account: Account::new(site, &name)? },
                None,
            ),
            Action::Prepare { against, side } => {
                let name = self.rival_name(profile, &against)?;
                self.start_job(profile, Request::Prepare { against, name, side }, None)
            }
            Action::ExportPlan { job } => Ok(Reply::Pgn { text: self.plan(profile, &job)?.pgn }),
            Action::Rehearse { job } => self.rehearse(actor, &job),
            Action::Practise => self.practise(profile),
            Action::PractiseReport { job } => {
                let exercises = self.report_puzzles(profile, &job)?;
                self.practise_exercises(profile, exercises)
            }
            Action::PractiseExercises(exercises) => self.practise_exercises(profile, exercises),

            Action::ExportReport { job, board } => {
                Ok(Reply::Html { text: self.report_html(Some(profile), &job, board.as_deref())? })
            }
            Action::BackUp { profile } => self.back_up(profile),
            Action::Restore(bytes) => self.restore_backup(&bytes),
            Action::Upload { bytes, .. } if backup::is_backup(&bytes) => {
                self.restore_backup(&bytes)
            }
            Action::Upload { name, bytes }
                if name.to_lowercase().split('.').skip(1).any(|ending| ending == "csv") =>
            {
                self.start_job(profile, Request::Puzzles { name }, Some(bytes))
            }
            Action::Upload { name, bytes } => {
                self.start_job(profile, Request::Read { name }, Some(bytes))
            }
            Action::Learn { upload, player } => {
                self.start_job(profile, Request::Learn { upload, player }, None)
            }
            Action::Report { upload, player } => {
                self.start_job(profile, Request::Report { upload, player }, None)
            }
            Action::CloneOwn => {
                let games = self.store.count_games(profile, Which::Own)?;
                self.start_job(profile, Request::CloneOwn { games }, None)
            }
            Action::CloneAccount { site, name } => self.start_job(
                profile,
                Request::CloneAccount { account: Account::new(site, &name)? },
                None,
            ),
            Action::OpenUploaded { upload, number, player } => {
                self.start_job(profile, Request::Open { upload, number, player }, None)
            }
            Action::RestartJob { job } => self.restart_job(profile, &job),
            Action::RemoveJob { job } => self.remove_job(profile, &job).map(done),

            Action::RenameCharacter { character, name } => {
                self.cast.rename(&character, &name).map(done)
            }
            Action::SetFace { character, face } => self.cast.set_face(&character, &face).map(done),
            Action::RemoveCharacter { character } => self.cast.remove(&character).map(done),

            Action::AddProfile { name } => self.add_profile(&name),
            Action::RenameProfile { profile, name } => {
                self.rename_profile(profile, &name).map(done)
            }
            Action::ResetProfile { profile } => self.reset_profile(profile).map(done),
            Action::RemoveProfile { profile } => self.remove_profile(profile).map(done),
            Action::SetPreferences { preferences } => {
                self.set_preferences(profile, preferences).map(done)
            }
            Action::DismissNotices => {
                self.take_notices();
                Ok(Reply::Done)
            }
        }
    }
}
