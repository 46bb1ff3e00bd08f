//! The static site's first module: the application and its store. No search can be reached from
//! here, so the weights are not linked in, and the gallery need not wait for them.

fn main() {}

#[cfg(target_family = "wasm")]
mod exports {
    use std::collections::BTreeMap;

    use understudy::{
        app::{Client, Session, Task, Ticket, Upload},
        host::browser::{self, now},
    };
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub struct Application {
        session: Session,
        /// Of the tasks that have been handed out, by their numbers.
        tickets: BTreeMap<u32, Ticket>,
        tasks: u32,
    }

    /// A task on its way to a worker.
    #[wasm_bindgen(getter_with_clone)]
    pub struct Work {
        pub number: u32,
        pub order: String,
        pub file: Vec<u8>,
        /// What is to be fetched first, if anything, and in which form.
        pub address: Option<String>,
        pub accept: Option<String>,
        pub is_long: bool,
        pub is_urgent: bool,
    }

    #[wasm_bindgen]
    impl Application {
        /// Without a folder it keeps nothing.
        pub async fn open(folder: Option<String>) -> Result<Self, JsError> {
            Ok(Self { session: browser::open(folder).await?, tickets: BTreeMap::new(), tasks: 0 })
        }

        pub fn receive(&mut self, client: u32, text: &str) -> Option<String> {
            self.session.receive(Client(client), text, now())
        }

        pub fn upload(
            &mut self,
            client: u32,
            profile: u32,
            name: String,
            bytes: Vec<u8>,
        ) -> String {
            self.session.receive_upload(
                Client(client),
                Upload { profile: Some(profile), name, bytes },
                now(),
            )
        }

        pub fn leave(&mut self, client: u32) {
            self.session.leave(Client(client), now());
        }

        pub fn update(&mut self, client: u32) -> Option<String> {
            self.session.update_message(Client(client))
        }

        pub fn tick(&mut self) {
            self.session.tick(now());
        }

        /// In milliseconds.
        pub fn timeout(&self) -> Option<f64> {
            self.session.timeout().map(|time| 1000.0 * time.as_secs_f64())
        }

        pub fn take_work(&mut self) -> Result<Vec<Work>, JsError> {
            let mut all = Vec::new();
            for Task { ticket, order } in self.session.take_tasks() {
                self.tasks += 1;
                self.tickets.insert(self.tasks, ticket);
                let download = order.download();
                all.push(Work {
                    address: download
                        .as_ref()
                        .map(|one| format!("{}{}", one.site.address(), one.path)),
                    accept: download.map(|one| one.accept),
                    number: self.tasks,
                    order: serde_json::to_string(&order)?,
                    is_long: order.is_long(),
                    is_urgent: order.is_urgent(),
                    file: order.file.map_or(Vec::new(), |file| file.to_vec()),
                });
            }
            Ok(all)
        }

        pub fn accept(&mut self, number: u32, product: &str) -> Result<(), JsError> {
            if let Some(ticket) = self.tickets.get(&number) {
                self.session.accept(ticket, serde_json::from_str(product)?, now());
            }
            Ok(())
        }

        /// Its worker could not go on, as when it has run out of memory.
        pub fn fail(&mut self, number: u32) {
            if let Some(ticket) = self.tickets.get(&number) {
                self.session.abandon(ticket, now());
            }
        }

        /// The numbers of the tasks that have ended, or are no longer wanted.
        pub fn take_stopped(&mut self) -> Vec<u32> {
            let stopped = self.tickets.extract_if(.., |_, ticket| ticket.signals.is_stopped());
            stopped.map(|(number, _)| number).collect()
        }

        /// Whether ending now would lose nothing.
        pub fn is_at_rest(&self) -> bool {
            self.tickets.is_empty() && self.session.is_saved()
        }
    }
}
