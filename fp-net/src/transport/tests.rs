//! The transport over simulated links, on a simulated clock: no figure depends on the machine.

use super::{simulated::PUMP_INTERVAL, *};
use fp_rollback::testing::LinkProfile;
use quinn::Connection;
use tokio::time::sleep;

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// A server that asks for a retry as the real one does, sends a transfer of the size that a stream
/// names, and echoes datagrams. It gives the route to it, and the server's latest connection.
fn serve(
    profile: &LinkProfile,
    seed: u64,
) -> (Route, tokio::sync::watch::Receiver<Option<Connection>>) {
    let [near, far] = [1, 2].map(|port| SocketAddr::from(([127, 0, 0, 1], port)));
    let perfect = (&LinkProfile::default(), 0);
    let client = SimulatedSocket::new([near, far], [(profile, 2 * seed), perfect]).unwrap();
    let server = SimulatedSocket::new([far, near], [(profile, 2 * seed + 1), perfect]).unwrap();
    let endpoint = |config, socket: &Arc<SimulatedSocket>| {
        let (settings, runtime) = (EndpointConfig::default(), Arc::new(TokioRuntime));
        Endpoint::new_with_abstract_socket(settings, config, socket.clone(), runtime).unwrap()
    };
    let (certificate, session) = (Certificate::generate().unwrap(), Settings::default());
    let listener = endpoint(Some(server_config(&certificate, &session).unwrap()), &server);
    let mut endpoint = endpoint(None, &client);
    let trust = Trust::Pinned(certificate.fingerprint());
    endpoint.set_default_client_config(client_config(&trust, &session).unwrap());

    tokio::spawn(async move {
        loop {
            client.pump(|bytes| server.deliver(bytes));
            server.pump(|bytes| client.deliver(bytes));
            sleep(PUMP_INTERVAL).await;
        }
    });
    let (latest, connections) = tokio::sync::watch::channel(None);
    tokio::spawn(async move {
        while let Some(incoming) = listener.accept().await {
            if incoming.remote_address_validated() {
                tokio::spawn(answer(incoming, latest.clone()));
            } else {
                incoming.retry().unwrap();
            }
        }
    });
    (Route { address: far, endpoint, simulator: None }, connections)
}

async fn answer(
    incoming: quinn::Incoming,
    latest: tokio::sync::watch::Sender<Option<Connection>>,
) -> Option<()> {
    let connection = incoming.await.ok()?;
    let request = connection.accept_bi().await.ok()?.1.read_to_end(8).await.ok()?;
    latest.send_replace(Some(connection.clone()));
    let transfer = async {
        let (mut stream, size) = (connection.open_uni().await.ok()?, request.try_into().ok()?);
        stream.write_all(&vec![7; u64::from_le_bytes(size) as usize]).await.ok()
    };
    let echo = async {
        while let Ok(bytes) = connection.read_datagram().await {
            let _ = connection.send_datagram(bytes);
        }
    };
    tokio::join!(transfer, echo).0
}

async fn request(connection: &Connection, bytes: u64) {
    connection.open_bi().await.unwrap().0.write_all(&bytes.to_le_bytes()).await.unwrap();
}

/// The time from the first packet to the last of `bytes`, and the server's counters.
async fn download(profile: &LinkProfile, seed: u64, bytes: u64) -> (Duration, quinn::PathStats) {
    let ((route, server), start) = (serve(profile, seed), Instant::now());
    let connection = dial([&route].into_iter(), "localhost", ms(200)).await.unwrap();
    request(&connection, bytes).await;
    let received = connection.accept_uni().await.unwrap().read_to_end(usize::MAX).await.unwrap();
    assert_eq!(received.len() as u64, bytes);
    let stats = server.borrow().as_ref().unwrap().stats().path;
    (start.elapsed(), stats)
}

/// Runs `test` on a clock that moves only when all tasks wait, and then ends them.
fn simulate<T>(test: impl Future<Output = T>) -> T {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_time().start_paused(true).build().unwrap().block_on(test)
}

#[test]
fn random_loss_at_most_doubles_the_time_of_a_transfer() {
    for (bytes, jitter) in [(400_000, 0), (400_000, 10), (1_500_000, 0)] {
        let time = |loss, seed| {
            simulate(download(&LinkProfile::new(ms(150), ms(jitter), loss), seed, bytes)).0
        };
        let (clean, mut lossy) = (time(0.0, 0), [1, 2, 3, 4, 5, 6, 7].map(|it| time(0.05, it)));
        lossy.sort_unstable();
        println!("{bytes} bytes, {jitter} ms of jitter: {clean:?} without loss, {lossy:?} at 5%");
        // The median, as a run of lost handshake packets can cost any time.
        assert!(lossy[3] < 2 * clean);
    }
}

#[test]
fn a_transfer_fills_a_narrow_link_without_flooding_it() {
    for kbit_per_s in [500, 2000, 8000] {
        let link = LinkProfile::new(ms(60), ms(0), 0.0).with_max_kbit_per_s(Some(kbit_per_s));
        // Ten seconds' worth.
        let (time, stats) = simulate(download(&link, 1, u64::from(kbit_per_s) * 1250));
        println!(
            "{kbit_per_s} kbit/s: {time:?}, {} of {} lost",
            stats.lost_packets, stats.sent_packets
        );
        assert!(time < ms(12_500) && stats.lost_packets < stats.sent_packets / 20);
    }
}

/// Sends datagrams as a session does, until one that was sent after `end` comes back.
async fn echo_after(connection: &Connection, end: Instant) -> Option<()> {
    let mut ticks = tokio::time::interval(ms(33));
    loop {
        tokio::select! {
            now = ticks.tick() => connection.send_datagram(vec![u8::from(now >= end); 200].into()).ok()?,
            echo = connection.read_datagram() => if echo.ok()?[0] == 1 { return Some(()) },
        }
    }
}

#[test]
fn datagrams_flow_soon_after_an_outage_of_any_length() {
    for (index, outage_ms) in (2000..=30_000).step_by(1300).enumerate() {
        // Every other outage interrupts a transfer, which has filled the window.
        let bytes = [0, 2_000_000][index % 2];
        let link =
            LinkProfile::new(ms(150), ms(0), 0.0).with_outage(ms(1200)..ms(1200 + outage_ms));
        let (delay, is_kept) = simulate(async {
            let ((route, _server), end) = (serve(&link, 1), Instant::now() + ms(1200 + outage_ms));
            let mut connection = dial([&route].into_iter(), "localhost", ms(200)).await.unwrap();
            request(&connection, bytes).await;
            let is_kept = echo_after(&connection, end).await.is_some();
            if !is_kept {
                connection =
                    dial([&route].into_iter().cycle(), "localhost", ms(200)).await.unwrap();
                request(&connection, 0).await;
                echo_after(&connection, end).await.unwrap();
            }
            (end.elapsed(), is_kept)
        });
        println!("{outage_ms} ms: {delay:?}, on the same connection: {is_kept}");
        // Kept: two probe intervals and two round trips. New: one interval between handshakes, and
        // a round trip each for the retry, the handshake and the echo. Each with 100 ms to spare.
        assert!(is_kept || outage_ms > 19_000);
        assert!(delay < if is_kept { ms(600) } else { ms(750) });
    }
}

#[test]
fn a_loss_does_not_bring_back_the_back_off_of_an_outage() {
    for seed in 90..130 {
        let end = ms(3000 + 37 * seed);
        let link = LinkProfile::new(ms(150), ms(0), 0.05).with_outage(ms(0)..end);
        let delay = simulate(async {
            let ((route, _server), end) = (serve(&link, seed), Instant::now() + end);
            let connection =
                dial([&route].into_iter().cycle(), "localhost", ms(200)).await.unwrap();
            request(&connection, 0).await;
            echo_after(&connection, end).await.unwrap();
            end.elapsed()
        });
        // 750 ms without loss, and two losses in a row that cost three and six round trips.
        assert!(delay < ms(750 + 9 * 150), "seed {seed}: {delay:?}");
    }
}

#[test]
fn only_a_handshake_that_was_retransmitted_waits_for_its_confirmation() {
    for round_trip in [20, 150, 200, 280] {
        for outage in [0, 10] {
            let link = LinkProfile::new(ms(round_trip), ms(0), 0.0).with_outage(ms(0)..ms(outage));
            let stats = simulate(async {
                let (route, _server) = serve(&link, 1);
                dial([&route].into_iter(), "localhost", ms(200)).await.unwrap().stats()
            });
            assert_eq!(stats.frame_rx.handshake_done > 0, outage > 0, "{round_trip} ms");
        }
    }
}

#[test]
fn silence_is_noticed_and_keep_alives_are_not_silence() {
    let link = LinkProfile::new(ms(150), ms(0), 0.0).with_outage(ms(60_000)..ms(100_000));
    let noticed = simulate(async {
        let ((route, mut server), start) = (serve(&link, 1), Instant::now());
        let connection = dial([&route].into_iter(), "localhost", ms(200)).await.unwrap();
        request(&connection, 0).await;
        let far_end = server.wait_for(Option::is_some).await.unwrap().clone().unwrap();
        falls_silent(&far_end).await;
        start.elapsed()
    });
    // The last keep-alive came up to 2 s before the outage.
    assert!((ms(67_500)..ms(71_500)).contains(&noticed), "{noticed:?}");
}
