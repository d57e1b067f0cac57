//! How a server proves who it is.

use crate::Error;
use core::{fmt, str::FromStr};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use std::sync::Arc;

/// The SHA-256 of a certificate. It prints as 64 hexadecimal digits, and parses with or without
/// colons between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let mut digest = [0; 32];
        digest.copy_from_slice(ring::digest::digest(&ring::digest::SHA256, bytes).as_ref());
        Self(digest)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut digest = [0; 32];
        hex::decode_to_slice(text.trim().replace(':', ""), &mut digest)
            .map_err(|_| Error::Invalid("a fingerprint is 64 hexadecimal digits".into()))?;
        Ok(Self(digest))
    }
}

/// A chain of certificates, the server's own first, with its private key.
#[derive(Clone)]
pub struct Certificate {
    pub(crate) chain: Vec<CertificateDer<'static>>,
    pub(crate) key: Arc<PrivateKeyDer<'static>>,
}

impl Certificate {
    /// A new self-signed certificate, for clients that pin its fingerprint.
    pub fn generate() -> Result<Self, Error> {
        let made = rcgen::generate_simple_self_signed(["localhost".to_owned()])
            .map_err(|error| Error::Invalid(format!("cannot make a certificate: {error}")))?;
        let key = PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into());
        Ok(Self { chain: vec![made.cert.into()], key: Arc::new(key) })
    }

    /// Reads the contents of two PEM files.
    pub fn from_pem(chain: &[u8], key: &[u8]) -> Result<Self, Error> {
        fn without_mark(bytes: &[u8]) -> &[u8] {
            bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
        }
        let chain =
            CertificateDer::pem_slice_iter(without_mark(chain)).collect::<Result<Vec<_>, _>>();
        let chain = chain.ok().filter(|chain| !chain.is_empty());
        let chain =
            chain.ok_or_else(|| Error::Invalid("the certificate is not in PEM form".into()))?;
        // The parser's own message may quote the file, which holds a secret.
        let key = PrivateKeyDer::from_pem_slice(without_mark(key))
            .map_err(|_| Error::Invalid("the key is not an unencrypted one in PEM form".into()))?;
        Ok(Self { chain, key: Arc::new(key) })
    }

    /// What clients pin.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.chain[0])
    }
}

impl fmt::Debug for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Certificate({})", self.fingerprint())
    }
}
