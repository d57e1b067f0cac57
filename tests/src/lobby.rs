//! What `fp-net` reads before a session starts.

use crate::{Reader, sessions::Sum};
use fp_net::{Certificate, Fingerprint, Request, Token, Welcome};
use fp_rollback::Settings;
use std::time::Duration;

const TOKEN: &str = "DEN-00112233445566778899aabbccddeeff";

/// A client's request, or the server's answer, whose session is then started.
pub(crate) const LOBBY: Reader = Reader {
    name: "lobby",
    seeds: || {
        let reclaim = format!(r#"{{"reclaim":"{TOKEN}"}}"#);
        let joins =
            [r#""queue""#, r#"{"party":{"code":"us","size":2}}"#, r#"{"room":"a"}"#, &reclaim];
        let requests = joins.map(|join| {
            format!(r#"{{"game":"sum","version":1,"join":{join},"seats":1,"credentials":"me"}}"#)
        });
        let place = format!(r#"{{"match_id":1,"code":"DEN","seats":[0,2],"token":"{TOKEN}"}}"#);
        let answer = format!(r#"{{"place":{place},"setup":"0401000000000000003c28"}}"#);
        requests.into_iter().chain([answer]).map(Vec::from).collect()
    },
    read: |bytes| {
        Request::from_bytes::<Sum>(bytes).ok().map(drop).or_else(|| {
            let mut session =
                Welcome::from_bytes(bytes).ok()?.session::<Sum>(Settings::default()).ok()?;
            session.update(Duration::ZERO, |prompt| prompt.previous);
            session.poll_packet().map(drop)
        })
    },
};

/// A token, a fingerprint, or a certificate with its key.
pub(crate) const CREDENTIALS: Reader = Reader {
    name: "credentials",
    seeds: || {
        let made = rcgen::generate_simple_self_signed(["game.test".to_owned()]).unwrap();
        let pem = made.cert.pem() + &made.signing_key.serialize_pem();
        vec![TOKEN.into(), ["a5"; 32].join(":").into(), pem.into()]
    },
    read: |bytes| {
        let text = String::from_utf8_lossy(bytes);
        if let Ok(token) = text.parse::<Token>() {
            assert_eq!(token.to_string().parse(), Ok(token));
            return Some(());
        }
        let from_pem = |_| Certificate::from_pem(bytes, bytes).map(|it| it.fingerprint());
        let fingerprint = text.parse::<Fingerprint>().or_else(from_pem).ok()?;
        assert_eq!(fingerprint.to_string().parse(), Ok(fingerprint));
        Some(())
    },
};
