//! What a client asks of the lobby, and the answer. Both travel as JSON.

use crate::{Error, error::check_range, transport};
use core::{fmt, str::FromStr};
use fp_rollback::{Declaration, Game, Session, Settings};
use serde::{Deserialize, Serialize};

/// How a client gets into a match. A code is 1 to 32 letters, digits or `_`, in either case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Join {
    /// Through the matchmaking queue.
    #[default]
    Queue,
    /// Through the queue, on one team with the others who give this code.
    Party {
        /// Chosen by the party.
        code: String,
        /// How many seats the whole party takes.
        size: usize,
    },
    /// With those who give the same code. If their match has begun, in its free seats.
    Room(String),
    /// As a spectator of the running match with this code.
    Watch(String),
    /// Back into the seats that this token was given for.
    Reclaim(Token),
}

fn check_code(code: &str) -> Result<(), Error> {
    let is_plain = code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_plain && (1..=32).contains(&code.len()) {
        return Ok(());
    }
    Err(Error::Invalid("a code is 1 to 32 letters, digits or underscores".into()))
}

/// The secret that reclaims a seat. It prints and parses as text; `Debug` hides it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    pub(crate) fn generate(code: &str) -> Self {
        Self(format!("{code}-{}", hex::encode(transport::random::<16>())))
    }

    /// The code of its match.
    pub(crate) fn code(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }

    /// What the server keeps and compares, so that the time taken tells nothing of the secret.
    pub(crate) fn digest(&self) -> crate::Fingerprint {
        crate::Fingerprint::of(self.0.as_bytes())
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

impl FromStr for Token {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (code, secret) = text.trim().split_once('-').unwrap_or_default();
        if check_code(code).is_ok() && hex::decode_to_slice(secret, &mut [0; 16]).is_ok() {
            return Ok(Self(text.trim().into()));
        }
        Err(Error::Invalid("a token is a code, a hyphen and 32 hexadecimal digits".into()))
    }
}

impl TryFrom<String> for Token {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

/// A client's first message.
#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub(crate) game: String,
    pub(crate) version: u32,
    pub(crate) join: Join,
    pub(crate) seats: usize,
    pub(crate) credentials: String,
}

impl Request {
    /// Reads and checks one, for a server of `G`.
    pub fn from_bytes<G: Game>(bytes: &[u8]) -> Result<Self, Error> {
        Self::read(bytes, G::NAME, G::VERSION)
    }

    pub(crate) fn read(bytes: &[u8], name: &str, version: u32) -> Result<Self, Error> {
        let request: Self = serde_json::from_slice(bytes)
            .map_err(|_| Error::Invalid("the request is malformed".into()))?;
        request.validate()?;

        if (request.game.as_str(), request.version) != (name, version) {
            return Err(Error::Invalid(format!("this server runs version {version} of {name}")));
        }
        Ok(request)
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        check_range("seats", self.seats, 1..=fp_rollback::MAX_PLAYERS)?;
        check_range("the length of the credentials", self.credentials.len(), 0..=2048)?;
        match &self.join {
            Join::Party { code, size } => {
                check_range("the size of the party", *size, self.seats..=fp_rollback::MAX_PLAYERS)?;
                check_code(code)
            }
            Join::Room(code) | Join::Watch(code) => check_code(code),
            Join::Queue | Join::Reclaim(_) => Ok(()),
        }
    }
}

/// Where the server has put a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Counts the matches of one run of the server, from 1.
    pub match_id: u64,
    /// Lets others watch the match, or take a free seat.
    pub code: String,
    /// None for a spectator.
    pub seats: Vec<usize>,
    /// For [`Join::Reclaim`]. A spectator has none.
    pub token: Option<Token>,
}

/// The server's answer to a [`Request`].
#[derive(Serialize, Deserialize)]
pub struct Welcome {
    pub(crate) place: Place,
    /// `Setup::to_bytes`, in hexadecimal.
    pub(crate) setup: String,
}

fn malformed_answer<Cause>(_: Cause) -> Error {
    Error::Network("the server's answer is malformed".into())
}

impl Welcome {
    /// Reads one, and checks its place.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let welcome: Self = serde_json::from_slice(bytes).map_err(malformed_answer)?;
        check_code(&welcome.place.code).map_err(malformed_answer)?;
        Ok(welcome)
    }

    /// Starts the session of its place.
    pub fn session<G: Game>(&self, settings: Settings) -> Result<Session<G>, Error> {
        let bytes = hex::decode(&self.setup).map_err(malformed_answer)?;
        let setup = Declaration::of::<G>(&settings.resources).setup_from_bytes(&bytes)?;
        Ok(Session::client(setup, settings, &self.place.seats)?)
    }
}
