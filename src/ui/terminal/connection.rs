//! The terminal as a client of the session: where it is, and the latest that it has been shown.

use std::{io, rc::Rc, time::Duration};

use ratatui::crossterm::event;

use super::saving::SavedFiles;
use crate::{
    app::{
        Action, Client, Focus, Place, ProfileId, Refusal, Reply, Sides,
        view::{ClockView, Event, View},
    },
    chess::text::TypedLine,
    host::runtime::{Inbox, Runtime},
};

const CLIENT: Client = Client(0);
/// What a shell reports of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// What wakes the terminal, besides the session's own work.
pub(crate) enum Message {
    Screen(event::Event),
    /// Empty at the end of input.
    Lines(io::Result<Vec<TypedLine>>),
    Hangup,
}

pub(crate) struct Connection {
    runtime: Runtime<Message>,
    focus: Focus,
    view: Rc<View>,
    clocks: Option<Sides<ClockView>>,
    events: Vec<Event>,
    /// Those that have yet to be shown.
    notices: Vec<String>,
    pub saved_files: SavedFiles,
}

impl Connection {
    pub fn new(mut runtime: Runtime<Message>) -> Self {
        let focus = Focus::new(None, Place::Home, true);
        runtime.focus(CLIENT, focus.clone());
        let view = runtime.update(CLIENT).and_then(|update| update.view);
        let view: Rc<View> = view.expect("a new focus has a view").into();
        Self {
            runtime,
            focus,
            notices: view.notices.clone(),
            view,
            clocks: None,
            events: Vec::new(),
            saved_files: SavedFiles::default(),
        }
    }

    /// From now on Ctrl-C and the like come as a [`Message::Hangup`], so that all can be saved.
    /// A second one ends the program, in case it is stuck on its output.
    pub fn catch_signals(&self) {
        let (inbox, mut is_first) = (self.inbox(), true);
        let hang_up = move || {
            if !std::mem::take(&mut is_first) {
                std::process::exit(INTERRUPTED);
            }
            inbox.send(Message::Hangup);
        };
        ctrlc::set_handler(hang_up).ok();
    }

    pub fn inbox(&self) -> Inbox<Message> {
        self.runtime.inbox()
    }

    pub fn view(&self) -> Rc<View> {
        self.view.clone()
    }

    pub fn clocks(&self) -> Option<&Sides<ClockView>> {
        self.clocks.as_ref()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Each comes once, however long it stands.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub fn add_notice(&mut self, notice: String) {
        self.notices.push(notice);
    }

    pub fn go(&mut self, place: Place) {
        self.refocus(Focus { place, ..self.focus.clone() });
    }

    pub fn set_visible(&mut self, is_visible: bool) {
        self.refocus(Focus { is_visible, ..self.focus.clone() });
    }

    pub fn set_profile(&mut self, profile: ProfileId) {
        self.refocus(Focus { profile: Some(profile), ..self.focus.clone() });
    }

    /// It goes to whatever the action has opened.
    pub fn act(&mut self, action: Action) -> Result<Reply, Refusal> {
        let reply = self.runtime.act(CLIENT, action);
        match &reply {
            Ok(Reply::Go { place }) if *place != self.focus.place => self.go(place.clone()),
            _ => self.refresh(),
        }
        reply
    }

    /// Returns once anything has happened or `limit` has passed.
    pub fn wait(&mut self, limit: Option<Duration>) -> Option<Message> {
        let message = self.runtime.wait(limit);
        self.refresh();
        message
    }

    pub fn close(self) -> Result<(), Refusal> {
        self.runtime.close()
    }

    fn refocus(&mut self, focus: Focus) {
        if focus == self.focus {
            return;
        }
        if focus.place != self.focus.place {
            self.events.clear();
        }
        self.focus = focus.clone();
        self.runtime.focus(CLIENT, focus);
        self.refresh();
    }

    fn refresh(&mut self) {
        let Some(update) = self.runtime.update(CLIENT) else { return };
        self.events.extend(update.events);
        if update.view.is_some() || update.clocks.is_some() {
            self.clocks = update.clocks;
        }
        if let Some(view) = update.view {
            let new = view.notices.iter().filter(|notice| !self.view.notices.contains(notice));
            self.notices.extend(new.cloned());
            let profile = self.focus.profile.unwrap_or(self.view.profile);
            self.view = view.into();
            // Another copy has removed it.
            if self.view.profile != profile {
                self.add_notice("Your profile has been removed, so this is the first one.".into());
                self.set_profile(self.view.profile);
            }
        }
    }
}
