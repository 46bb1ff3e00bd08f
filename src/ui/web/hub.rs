//! Feeds what pages send to the application, and sends them what comes back.

use std::collections::BTreeMap;

use tokio::sync::mpsc;

use super::{devices::Devices, guard::Caller};
use crate::{
    app::{Client, Now, Refusal, Session},
    host::runtime::Runtime,
};

type Call = Box<dyn FnOnce(&mut Session, Now) + Send>;

pub(crate) enum Input {
    Join(Client, Page),
    Message(Client, String),
    Leave(Client),
    /// This device has been removed.
    Dismiss(u32),
    /// For a request that comes without a socket.
    Call(Call),
    Quit,
}

pub(crate) struct Page {
    pub(super) caller: Caller,
    pub(super) sender: mpsc::Sender<String>,
}

pub(super) fn run(mut runtime: Runtime<Input>, devices: Option<Devices>) -> Result<(), Refusal> {
    let mut pages = BTreeMap::new();
    loop {
        let mut answer = None;
        match runtime.wait(None) {
            Some(Input::Join(client, page)) => {
                if let Caller(Some(device)) = page.caller {
                    runtime.session().admit(client, device);
                }
                pages.insert(client, page);
            }
            Some(Input::Message(client, text)) if pages.contains_key(&client) => {
                let text = runtime.feed(|session, now| session.receive(client, &text, now));
                answer = text.map(|text| (client, text));
            }
            Some(Input::Leave(client)) => {
                pages.remove(&client);
                runtime.feed(|session, now| session.leave(client, now));
            }
            Some(Input::Dismiss(device)) => {
                pages.retain(|_, page| page.caller.0.is_none_or(|actor| actor.device != device));
            }
            Some(Input::Call(call)) => runtime.feed(call),
            Some(Input::Quit) => return runtime.close(),
            Some(Input::Message(..)) | None => {}
        }
        // A page that has stopped reading is let go, and starts afresh when it comes back.
        pages.retain(|&client, page| {
            let session = runtime.session();
            if let (Caller(Some(actor)), Some(devices)) = (page.caller, &devices)
                && !session.has_profile(actor.profile)
            {
                devices.remove(actor.device).ok();
                return false;
            }
            let answer = answer.take_if(|(asker, _)| *asker == client).map(|(_, text)| text);
            let mut messages = session.update_message(client).into_iter().chain(answer);
            messages.all(|text| page.sender.try_send(text).is_ok())
        });
    }
}
