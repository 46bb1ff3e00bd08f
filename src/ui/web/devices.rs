//! The devices that have joined over the local network, each with a key of its own.

use std::{
    fs, io,
    net::IpAddr,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Actor, ProfileId},
    host::files,
};

const FORMAT: u32 = 1;
const MAX_DEVICES: usize = 50;
/// None of these is easily taken for another.
const CODE_LETTERS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ23456789";
const CODE_LENGTH: usize = 8;
/// After this many wrong codes within the pause, no code is tried until it is over.
const MAX_WRONG_CODES: usize = 10;
const PAUSE: Duration = Duration::from_secs(60);

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Device {
    pub actor: Actor,
    /// In hexadecimal.
    pub key: String,
    /// Its address and the day, when it joined.
    pub label: String,
}

#[derive(Default, Deserialize, Serialize)]
struct Roll {
    format: u32,
    /// How many have ever joined, so that no number is used again.
    joined: u32,
    devices: Vec<Device>,
}

struct State {
    roll: Roll,
    code: String,
    wrong_codes: Vec<Instant>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Unjoined {
    #[error("That is not the code. The computer that runs Understudy shows it.")]
    WrongCode,
    #[error("There have been too many wrong codes. Try again in a minute.")]
    Paused,
    #[error("{MAX_DEVICES} devices have joined, which is the limit. Remove one first.")]
    Full,
    #[error("The list of devices cannot be saved: {0}.")]
    Unsaved(#[from] io::Error),
}

#[derive(Clone)]
pub(crate) struct Devices {
    file: PathBuf,
    /// This machine's addresses, the likeliest first.
    pub(super) addresses: Vec<IpAddr>,
    pub(super) port: u16,
    state: Arc<Mutex<State>>,
}

fn new_code() -> String {
    let letter = |_| CODE_LETTERS.choose(&mut rand::rng()).map(|&letter| char::from(letter));
    (0..CODE_LENGTH).filter_map(letter).collect()
}

/// Those of homes and offices come before those of containers and tunnels.
fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let mut addresses =
        Vec::from_iter(interfaces.map(|interface| interface.ip()).filter(IpAddr::is_ipv4));
    addresses.sort_by_key(|address| match address.to_string() {
        text if text.starts_with("192.168.") => 0,
        text if text.starts_with("10.") => 1,
        _ => 2 + u8::from(address.is_loopback()),
    });
    addresses
}

impl Devices {
    /// A list that cannot be read lets nobody in, and devices join again.
    pub(super) fn open(file: PathBuf, port: u16) -> Self {
        let roll = fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let roll = roll
            .filter(|roll: &Roll| roll.format == FORMAT)
            .unwrap_or(Roll { format: FORMAT, ..Roll::default() });
        let state = State { roll, code: new_code(), wrong_codes: Vec::new() };
        Self { file, addresses: own_addresses(), port, state: Arc::new(state.into()) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn code(&self) -> String {
        self.state().code.clone()
    }

    /// What a person types, for each of this machine's addresses.
    pub fn origins(&self) -> Vec<String> {
        let is_reachable = |address: &&IpAddr| !address.is_loopback() || self.addresses.len() == 1;
        self.addresses
            .iter()
            .filter(is_reachable)
            .map(|address| format!("http://{address}:{}", self.port))
            .collect()
    }

    pub fn qr_code(&self) -> Option<qrcode::QrCode> {
        qrcode::QrCode::new(format!("{}/join?code={}", self.origins().first()?, self.code())).ok()
    }

    pub(super) fn all(&self) -> Vec<Device> {
        self.state().roll.devices.clone()
    }

    pub(super) fn find(&self, key: u128) -> Option<Device> {
        self.all().into_iter().find(|device| u128::from_str_radix(&device.key, 16) == Ok(key))
    }

    pub(super) fn check_code(&self, typed: &str) -> Result<(), Unjoined> {
        let mut state = self.state();
        state.wrong_codes.retain(|time| time.elapsed() < PAUSE);
        if state.wrong_codes.len() >= MAX_WRONG_CODES {
            return Err(Unjoined::Paused);
        } else if typed.replace([' ', '-'], "").to_uppercase() != state.code {
            state.wrong_codes.push(Instant::now());
            return Err(Unjoined::WrongCode);
        }
        Ok(())
    }

    pub(super) fn add(&self, profile: ProfileId, label: String) -> Result<Device, Unjoined> {
        let roll = &mut self.state().roll;
        if roll.devices.len() >= MAX_DEVICES {
            return Err(Unjoined::Full);
        }
        roll.joined += 1;
        let key = format!("{:032x}", rand::random::<u128>());
        let device = Device { actor: Actor { device: roll.joined, profile }, key, label };
        roll.devices.push(device.clone());
        self.save(roll).inspect_err(|_| _ = roll.devices.pop())?;
        Ok(device)
    }

    /// The code changes, so that it cannot simply join again.
    pub(super) fn remove(&self, device: u32) -> io::Result<()> {
        let mut state = self.state();
        if state.roll.devices.extract_if(.., |known| known.actor.device == device).count() > 0 {
            state.code = new_code();
        }
        self.save(&state.roll)
    }

    fn save(&self, roll: &Roll) -> io::Result<()> {
        files::replace(&self.file, &serde_json::to_vec(roll)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_lasts_until_its_device_is_removed_and_guessing_is_stopped() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Devices::open(folder.path().join("devices.json"), 1);
        let key = u128::from_str_radix(&open().add(7, String::new()).unwrap().key, 16).unwrap();
        let devices = open();
        let (actor, code) = (devices.find(key).unwrap().actor, devices.code());
        assert!(
            actor.profile == 7
                && !actor.is_local()
                && devices.check_code(&code.to_lowercase()).is_ok()
        );
        devices.remove(actor.device).unwrap();
        assert!(devices.find(key).is_none() && open().find(key).is_none());
        for _ in 0..MAX_WRONG_CODES {
            assert!(matches!(devices.check_code(&code), Err(Unjoined::WrongCode)));
        }
        assert!(matches!(devices.check_code(&devices.code()), Err(Unjoined::Paused)));
    }
}
