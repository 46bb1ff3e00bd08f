//! Feeds what pages send to the application, and sends them what comes back.

use std::collections::BTreeMap;

use tokio::sync::{mpsc, oneshot};

use crate::{
    app::{Client, Id, Refusal, Upload},
    host::runtime::Runtime,
};

pub(crate) enum Input {
    Join(Client, mpsc::Sender<String>),
    Message(Client, String),
    Leave(Client),
    Upload { client: Client, upload: Upload, answer: oneshot::Sender<String> },
    Report { job: Id, page: oneshot::Sender<Result<String, Refusal>> },
    Quit,
}

pub(super) fn run(mut runtime: Runtime<Input>) -> Result<(), Refusal> {
    let mut pages = BTreeMap::new();
    loop {
        let mut answer = None;
        match runtime.wait(None) {
            Some(Input::Join(client, sender)) => _ = pages.insert(client, sender),
            Some(Input::Message(client, text)) if pages.contains_key(&client) => {
                let text = runtime.feed(|session, now| session.receive(client, &text, now));
                answer = text.map(|text| (client, text));
            }
            Some(Input::Leave(client)) => {
                pages.remove(&client);
                runtime.feed(|session, now| session.leave(client, now));
            }
            Some(Input::Upload { client, upload, answer }) => {
                answer
                    .send(runtime.feed(|session, now| session.receive_upload(client, upload, now)))
                    .ok();
            }
            Some(Input::Report { job, page }) => _ = page.send(runtime.session().report_html(&job)),
            Some(Input::Quit) => return runtime.close(),
            Some(Input::Message(..)) | None => {}
        }
        // A page that has stopped reading is let go, and starts afresh when it comes back.
        pages.retain(|&client, sender| {
            let answer = answer.take_if(|(asker, _)| *asker == client).map(|(_, text)| text);
            let mut messages = runtime.session().update_message(client).into_iter().chain(answer);
            messages.all(|text| sender.try_send(text).is_ok())
        });
    }
}
