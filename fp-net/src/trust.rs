//! How a client knows its server.

use crate::{Fingerprint, transport};
use rustls::{
    CertificateError, ClientConfig, ConfigBuilder, DigitallySignedStruct, Error, SignatureScheme,
    WantsVerifier,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature},
    pki_types::{CertificateDer, ServerName, UnixTime},
};
use std::sync::Arc;

/// Which server a client accepts. There is no way to accept any.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trust {
    /// The one that holds the key of this certificate, whatever its name and dates.
    Pinned(Fingerprint),
    /// One with a certificate for this host name, which the operating system's verifier accepts.
    /// On Android, first set up and initialise version 0.7 of `rustls-platform-verifier`.
    Name(String),
}

impl Trust {
    pub(crate) fn server_name(&self) -> &str {
        match self {
            Self::Pinned(_) => "localhost",
            Self::Name(name) => name,
        }
    }

    pub(crate) fn apply(
        &self,
        builder: ConfigBuilder<ClientConfig, WantsVerifier>,
    ) -> Result<ClientConfig, crate::Error> {
        let verifier: Arc<dyn ServerCertVerifier> = match *self {
            Self::Pinned(fingerprint) => {
                let algorithms = transport::provider().signature_verification_algorithms;
                Arc::new(Pin { fingerprint, algorithms })
            }
            Self::Name(_) => {
                let system = rustls_platform_verifier::Verifier::new(transport::provider());
                Arc::new(system.map_err(|cause| {
                    crate::Error::Network(format!("the system cannot check certificates: {cause}"))
                })?)
            }
        };
        Ok(builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth())
    }
}

/// Compares the certificate's hash, and leaves the proof of its key to rustls.
#[derive(Debug)]
struct Pin {
    fingerprint: Fingerprint,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if Fingerprint::of(certificate) == self.fingerprint {
            return Ok(ServerCertVerified::assertion());
        }
        let cause = crate::Error::Invalid("its fingerprint is not the pinned one".into());
        Err(CertificateError::Other(rustls::OtherError(Arc::new(cause))).into())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
