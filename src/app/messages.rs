//! What a page sends and is sent, as JSON, whichever way it travels.

use serde::{Deserialize, Serialize};

use super::{
    Action, Client, Focus, Now, Place, ProfileId, Refusal, Reply, Session, store::json,
    view::Update,
};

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

fn answer(call: Option<u32>, result: Result<Reply, Refusal>) -> String {
    json(&match result {
        Ok(reply) => ToPage::Reply { call, reply },
        Err(refusal) => ToPage::Refusal { call, refusal: refusal.to_string() },
    })
}

/// A file that a page has been given.
pub struct Upload {
    pub profile: Option<ProfileId>,
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Session {
    /// Takes a page's message. Returns any answer, which is to follow the page's next update.
    pub fn receive(&mut self, client: Client, text: &str, now: Now) -> Option<String> {
        let Ok(FromPage { focus, call, action }) = serde_json::from_str(text) else {
            let call = serde_json::from_str::<serde_json::Value>(text).ok()?["call"].as_u64();
            return Some(answer(call.map(|call| call as u32), Err(Refusal::UnknownMessage)));
        };
        if let Some(focus) = focus {
            self.focus(client, focus, now);
        }
        action.map(|action| answer(call, self.act(client, action, now)))
    }

    /// From a client that makes this one call. Returns the answer.
    pub fn receive_upload(&mut self, client: Client, upload: Upload, now: Now) -> String {
        let Upload { profile, name, bytes } = upload;
        self.focus(client, Focus::new(profile, Place::Home, false), now);
        let reply = self.act(client, Action::Upload { name, bytes: bytes.into() }, now);
        self.leave(client, now);
        answer(None, reply)
    }

    /// [`Self::update`] as a message.
    pub fn update_message(&mut self, client: Client) -> Option<String> {
        self.update(client).map(|update| json(&ToPage::Update { update }))
    }
}
