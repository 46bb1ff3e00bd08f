//! Runs a [`Session`] natively: it tells the time, and runs the session's tasks on threads.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use super::{database::Database, download, personalities::Folder, unpack};
use crate::app::{
    Action, Client, Config, Focus, Now, Product, Refusal, Reply, Session, Task, Ticket, Tools,
    view::Update,
};

enum Message<Input> {
    Product(Ticket, Box<Product>),
    Input(Input),
}

/// Wakes a [`Runtime`] from any thread with a front end's own input.
pub(crate) struct Inbox<Input>(Sender<Message<Input>>);

impl<Input> Clone for Inbox<Input> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<Input> Inbox<Input> {
    /// Returns whether the runtime is still there.
    pub fn send(&self, input: Input) -> bool {
        self.0.send(Message::Input(input)).is_ok()
    }
}

/// The one loop: a front end [waits](Self::wait), feeds in what has come, and draws the updates.
pub(crate) struct Runtime<Input = ()> {
    session: Session,
    tools: Arc<Tools>,
    inbox: Inbox<Input>,
    messages: Receiver<Message<Input>>,
    began: Instant,
}

impl<Input: Send + 'static> Runtime<Input> {
    /// `profile` names the one for clients that choose none; without it, that is the oldest.
    pub fn new(database: Database, config: Config, profile: Option<&str>) -> Result<Self, Refusal> {
        let (began, (sender, messages)) = (Instant::now(), mpsc::channel());
        let (store, personalities) = (Box::new(database), Box::new(Folder::locate()));
        let session =
            Session::new(store, personalities, config, profile, now(began), rand::random())?;
        let tools = Arc::new(Tools::new(unpack::unpacked));
        Ok(Self { session, tools, inbox: Inbox(sender), messages, began })
    }

    pub fn inbox(&self) -> Inbox<Input> {
        self.inbox.clone()
    }

    /// For what is only read, such as whole lists of games.
    pub fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Gives the session something with the time, and starts the tasks that follow.
    pub fn feed<T>(&mut self, give: impl FnOnce(&mut Session, Now) -> T) -> T {
        let result = give(&mut self.session, now(self.began));
        self.start_tasks();
        result
    }

    pub fn focus(&mut self, client: Client, focus: Focus) {
        self.feed(|session, now| session.focus(client, focus, now));
    }

    pub fn act(&mut self, client: Client, action: Action) -> Result<Reply, Refusal> {
        self.feed(|session, now| session.act(client, action, now))
    }

    /// `None` if nothing has changed. The first after a new focus always has a view.
    pub fn update(&mut self, client: Client) -> Option<Update> {
        self.session.update(client)
    }

    /// Returns once anything has happened or `limit` has passed, with the input if it was that.
    pub fn wait(&mut self, limit: Option<Duration>) -> Option<Input> {
        let timeout = limit.into_iter().chain(self.session.timeout()).min();
        let input = match self.messages.recv_timeout(timeout.unwrap_or(Duration::MAX)) {
            Ok(Message::Input(input)) => Some(input),
            Ok(Message::Product(ticket, product)) => {
                self.session.accept(&ticket, *product, now(self.began));
                None
            }
            Err(_) => None,
        };
        self.session.tick(now(self.began));
        self.start_tasks();
        input
    }

    /// Stops the clocks and saves. It fails if anything is left unsaved.
    pub fn close(mut self) -> Result<(), Refusal> {
        self.session.close(now(self.began))
    }

    fn start_tasks(&mut self) {
        for Task { ticket, mut order } in self.session.take_tasks() {
            let (tools, sender) = (self.tools.clone(), self.inbox.0.clone());
            thread::spawn(move || {
                if let Some(download) = order.download() {
                    let (response, body) = download::get(&download, &ticket.signals);
                    (order.response, order.file) = (response, Some(body.into()));
                }
                let mut tell = |product: Product| {
                    _ = sender.send(Message::Product(ticket.clone(), product.into()))
                };
                order.run(&tools, &ticket.signals, &mut tell);
            });
        }
    }
}

fn now(began: Instant) -> Now {
    Now { elapsed: began.elapsed(), date: chrono::Local::now().naive_local() }
}
