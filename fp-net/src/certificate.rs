//! How a server proves who it is.

use crate::{Error, transport};
use core::{fmt, str::FromStr};
use rustls::{
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::CertifiedKey,
};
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

    /// Reads the contents of two PEM files: X.509 certificates of version 3, and a key of ECDSA
    /// P-256 or P-384, Ed25519, or RSA with 2,048 to 4,096 bits.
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
        check_usable(&chain, &key).map_err(Error::Invalid)?;
        Ok(Self { chain, key: Arc::new(key) })
    }

    /// What clients pin.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.chain[0])
    }
}

/// Names what TLS would refuse later, in words that say what to do.
fn check_usable(chain: &[CertificateDer<'static>], key: &PrivateKeyDer<'_>) -> Result<(), String> {
    let signer = transport::provider().key_provider.load_private_key(key.clone_key());
    let signer = signer.map_err(|_| {
        "the key is damaged or of an unsupported kind, such as P-521 or Ed448: use ECDSA P-256 or \
         P-384, Ed25519, or RSA with 2,048 to 4,096 bits"
    })?;
    match CertifiedKey::new(chain.to_vec(), signer).keys_match() {
        Ok(()) => Ok(()),
        Err(rustls::Error::InconsistentKeys(_)) => {
            Err("the key is not that of the first certificate".into())
        }
        // rustls has no variant for this, and passes its parser's error on opaquely.
        Err(error) if format!("{error:?}").contains("UnsupportedCertVersion") => Err(
            "the certificate is of X.509 version 1, and must be of version 3: issue it with an \
                 extension, such as subjectAltName"
                .into(),
        ),
        Err(error) => Err(format!("the certificate cannot be used: {error}")),
    }
}

impl fmt::Debug for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Certificate({})", self.fingerprint())
    }
}
