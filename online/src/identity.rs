//! Identity without accounts: the key pair of a state folder, and whom a server takes its holder for.

use ringer_game::bytes::{encode, hash_of, hex};
use ringer_game::{Context, Error, Result, StateDir};
use ringer_net::transport::{KeyPair, PublicKey};
use ringer_rules::PlayerName;
use ringer_rules::files::decode_text;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

const KEY_FILE: &str = "secret.key";

/// A person, as servers know them. People who share a state folder share its key, and are told
/// apart by their names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// The key that they have proved to be theirs.
    pub key: PublicKey,
    /// The name that they asked for.
    pub name: PlayerName,
}

impl Identity {
    /// What stands for this person in a vote file, on every server.
    pub fn participant_id(&self) -> String {
        format!("p-{}", hex(&hash_of(&encode(&(self.key, &self.name)))[..4]))
    }
}

/// What stands for the bot of this name in a vote file.
pub fn bot_id(name: &PlayerName) -> String {
    format!("b-{}", hex(&hash_of(&encode(&(None::<()>, name)))[..4]))
}

/// The key pair of a state folder, which is made on first use. In a folder that cannot be written,
/// it lasts only for this run.
pub fn key_of(state: &StateDir) -> Result<KeyPair> {
    let path = state.join(KEY_FILE);
    if !path.exists() {
        let fresh = KeyPair::generate().context(|| "cannot make a key".to_owned())?;
        match create(&path, &fresh) {
            // Another program may have been quicker, and then its key holds.
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                eprintln!(
                    "warning: cannot write {}, so others will not know you next time: {error}",
                    path.display()
                );
                return Ok(fresh);
            }
            _ => {}
        }
    }
    let bytes = ringer_game::content::read_at_most(&path, 1024)?;
    keep_private(&path);
    decode_text(&bytes).ok().and_then(|text| KeyPair::from_secret_text(&text)).ok_or_else(|| {
        let advice = "put back a copy of it, or delete it to start again as someone new";
        Error::new(format!("{} is damaged; {advice}", path.display()))
    })
}

fn create(path: &Path, key: &KeyPair) -> io::Result<()> {
    let folder = path.with_file_name("");
    std::fs::create_dir_all(&folder)?;
    // A temporary file is its owner's alone from the start.
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{}", key.secret_text())?;
    file.as_file().sync_all()?;
    Ok(file.persist_noclobber(path).map(drop)?)
}

/// A copy, as from a backup, may have become readable by others. On Windows the user's folders are
/// private by themselves.
fn keep_private(_path: &Path) {
    #[cfg(unix)]
    let _ = std::fs::set_permissions(_path, std::os::unix::fs::PermissionsExt::from_mode(0o600));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_has_one_private_key_and_a_damaged_one_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let state = StateDir::open(Some(&folder.path().join("new"))).unwrap();
        let keys = std::thread::scope(|scope| {
            [(); 4].map(|()| scope.spawn(|| key_of(&state).unwrap())).map(|it| it.join().unwrap())
        });
        assert!(keys.iter().all(|key| *key == keys[0]));
        let file = state.join(KEY_FILE);
        std::fs::remove_file(&file).unwrap();
        std::fs::write(&file, format!("\u{feff}{}\r\n", keys[0].secret_text().to_uppercase()))
            .unwrap();
        assert_eq!(key_of(&state).as_ref(), Ok(&keys[0]));
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);

        std::fs::write(&file, "abc").unwrap();
        assert!(key_of(&state).unwrap_err().to_string().contains("secret.key is damaged"));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "abc");
    }
}
