//! An address that lasts: the key, the port, and the codes that let a browser in once.

use std::{
    fs::{self, File},
    io,
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    time::Duration,
};

use super::Devices;
use crate::host::files;

const USUAL_PORT: u16 = 6464;
/// How long a browser may take to start.
const CODE_LIFE: Duration = Duration::from_secs(120);

/// A folder that only the user can read, which all running copies share.
#[derive(Clone)]
pub(crate) struct Home {
    folder: PathBuf,
    pub(super) key: u128,
}

/// A port to serve on. Other copies see it as taken for as long as `_lock` is held.
pub(crate) struct Bound {
    pub listener: TcpListener,
    pub port: u16,
    /// The port that was wanted instead, and why it could not be had.
    pub missed: Option<(u16, io::Error)>,
    pub _lock: Option<File>,
}

impl Home {
    pub fn open(data: &Path) -> io::Result<Self> {
        let (folder, mut builder) = (data.join("web"), fs::DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder)?;
        let path = folder.join("key");
        let read = || u128::from_str_radix(fs::read_to_string(&path).ok()?.trim(), 16).ok();
        if read().is_none() {
            let key = format!("{:032x}\n", rand::random::<u128>());
            // Of two copies that start at once, the first decides.
            let write = if path.exists() { files::replace } else { files::create };
            write(&path, key.as_bytes()).or_else(|error| read().map(drop).ok_or(error))?;
        }
        Ok(Self { key: read().ok_or(io::Error::other("its key cannot be read"))?, folder })
    }

    /// With the key that every call needs.
    pub fn address(&self, port: u16) -> String {
        format!("http://127.0.0.1:{port}/{:032x}/", self.key)
    }

    /// An address that works once, since other users can read a browser's command line.
    pub fn invitation(&self, port: u16) -> io::Result<String> {
        let code = rand::random();
        File::create_new(self.code_file(code))?;
        Ok(format!("http://127.0.0.1:{port}/open/{code:032x}"))
    }

    pub(super) fn redeem(&self, code: u128) -> bool {
        let path = self.code_file(code);
        let is_fresh = !is_expired(&path);
        fs::remove_file(path).is_ok() && is_fresh
    }

    fn code_file(&self, code: u128) -> PathBuf {
        self.folder.join(format!("{code:032x}.code"))
    }

    /// The port of a running copy: this one, or without one any.
    pub fn running(&self, wanted: Option<u16>) -> Option<u16> {
        let mut found = Vec::new();
        for path in fs::read_dir(&self.folder).ok()?.flatten().map(|entry| entry.path()) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if let Some(Ok(port)) = name.strip_suffix(".lock").map(str::parse::<u16>) {
                match File::open(&path).map(|file| file.try_lock_shared()) {
                    Ok(Err(fs::TryLockError::WouldBlock)) => found.push(port),
                    _ => _ = fs::remove_file(&path),
                }
            } else if name.ends_with(".code") && is_expired(&path) {
                fs::remove_file(&path).ok();
            }
        }
        let usual = wanted.unwrap_or(self.usual_port());
        found
            .contains(&usual)
            .then_some(usual)
            .or(found.into_iter().min().filter(|_| wanted.is_none()))
    }

    /// The last that was used unasked, so that bookmarks go on working.
    fn usual_port(&self) -> u16 {
        let text = fs::read_to_string(self.folder.join("port")).unwrap_or_default();
        text.trim().parse().unwrap_or(USUAL_PORT)
    }

    pub fn devices(&self, port: u16) -> Devices {
        Devices::open(self.folder.join("devices.json"), port)
    }

    /// On loopback only, unless the local network is served. If the port cannot be had, it takes a free one.
    pub fn bind(&self, wanted: Option<u16>, is_lan: bool) -> io::Result<Bound> {
        let address = if is_lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let bind = |port| TcpListener::bind((address, port));
        let first = wanted.unwrap_or(self.usual_port());
        let (listener, missed) = match bind(first) {
            Ok(listener) => (listener, None),
            Err(error) => (bind(0)?, Some((first, error))),
        };
        let port = listener.local_addr()?.port();
        // Serving needs neither, so a full disk does not prevent it.
        if wanted.is_none() && missed.is_some() {
            files::replace(&self.folder.join("port"), format!("{port}\n").as_bytes()).ok();
        }
        let lock = File::create(self.folder.join(format!("{port}.lock"))).ok();
        Ok(Bound { listener, port, missed, _lock: lock.filter(|file| file.lock().is_ok()) })
    }
}

fn is_expired(code: &Path) -> bool {
    let made = code.metadata().and_then(|file| file.modified());
    made.is_ok_and(|made| made.elapsed().is_ok_and(|age| age > CODE_LIFE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_lasts_and_a_code_works_once() {
        let data = tempfile::tempdir().unwrap();
        let (first, second) = (Home::open(data.path()).unwrap(), Home::open(data.path()).unwrap());
        assert_eq!(first.address(1), second.address(1));
        let invitation = second.invitation(1).unwrap();
        assert!(!invitation.contains(&format!("{:032x}", first.key)));
        let code = u128::from_str_radix(invitation.rsplit('/').next().unwrap(), 16).unwrap();
        assert_eq!([code + 1, code, code].map(|code| first.redeem(code)), [false, true, false]);
    }

    #[test]
    fn a_running_copy_is_found_and_a_taken_port_gives_way_to_a_free_one() {
        let data = tempfile::tempdir().unwrap();
        let home = Home::open(data.path()).unwrap();
        let bound = home.bind(Some(0), false).unwrap();
        let port = bound.port;
        assert_eq!(
            [None, Some(port), Some(0)].map(|port| home.running(port)),
            [Some(port), Some(port), None]
        );
        let other = home.bind(Some(port), false).unwrap();
        assert!(other.port != port && other.missed.is_some_and(|(missed, _)| missed == port));
    }
}
