//! Feeds what pages send to the application, and sends them what comes back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};

use crate::{
    app::{Action, Client, Focus, Id, Refusal, Reply, view::Update},
    host::runtime::Runtime,
};

pub(crate) enum Input {
    Join(Client, mpsc::Sender<String>),
    Message(Client, String),
    Leave(Client),
    /// From a client that makes this one call.
    Upload {
        client: Client,
        focus: Focus,
        action: Action,
        answer: oneshot::Sender<String>,
    },
    Report {
        job: Id,
        page: oneshot::Sender<Result<String, Refusal>>,
    },
    Quit,
}

#[derive(Deserialize)]
struct FromPage {
    focus: Option<Focus>,
    call: Option<u32>,
    action: Option<Action>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ToPage {
    Update { update: Update },
    Reply { call: Option<u32>, reply: Reply },
    Refusal { call: Option<u32>, refusal: String },
}

impl ToPage {
    fn answer(call: Option<u32>, result: Result<Reply, Refusal>) -> Self {
        match result {
            Ok(reply) => Self::Reply { call, reply },
            Err(refusal) => Self::Refusal { call, refusal: refusal.to_string() },
        }
    }

    fn text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

pub(super) fn run(mut runtime: Runtime<Input>) -> Result<(), Refusal> {
    let mut pages = BTreeMap::new();
    loop {
        let mut answer = None;
        match runtime.wait(None) {
            Some(Input::Join(client, sender)) => _ = pages.insert(client, sender),
            Some(Input::Message(client, text)) if pages.contains_key(&client) => {
                answer = obey(&mut runtime, client, &text).map(|answer| (client, answer));
            }
            Some(Input::Leave(client)) => {
                pages.remove(&client);
                runtime.leave(client);
            }
            Some(Input::Upload { client, focus, action, answer }) => {
                runtime.focus(client, focus);
                answer.send(ToPage::answer(None, runtime.act(client, action)).text()).ok();
                runtime.leave(client);
            }
            Some(Input::Report { job, page }) => _ = page.send(runtime.session().report_html(&job)),
            Some(Input::Quit) => return runtime.close(),
            Some(Input::Message(..)) | None => {}
        }
        // A page that has stopped reading is let go, and starts afresh when it comes back.
        pages.retain(|&client, sender| {
            let update = runtime.update(client).map(|update| ToPage::Update { update });
            let answer = answer.take_if(|(asker, _)| *asker == client).map(|(_, answer)| answer);
            update.iter().chain(&answer).all(|message| sender.try_send(message.text()).is_ok())
        });
    }
}

fn obey(runtime: &mut Runtime<Input>, client: Client, text: &str) -> Option<ToPage> {
    let Ok(FromPage { focus, call, action }) = serde_json::from_str(text) else {
        let call = serde_json::from_str::<serde_json::Value>(text).ok()?["call"].as_u64();
        let refusal = "Understudy does not understand this page. Reload it.".into();
        return Some(ToPage::Refusal { call: call.map(|call| call as u32), refusal });
    };
    if let Some(focus) = focus {
        runtime.focus(client, focus);
    }
    action.map(|action| ToPage::answer(call, runtime.act(client, action)))
}
