//! The server's log. A thread of its own writes it, so that a standard error that is closed, full or
//! unread costs log lines and never holds up a match.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, SyncSender},
    },
    time::Duration,
};

/// The most lines that wait to be written.
const MAX_WAITING: usize = 4096;

/// How long the last lines get to be written.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

/// Takes one line in each `write`. An empty line ends the log.
#[derive(Clone)]
struct Queue {
    lines: SyncSender<Vec<u8>>,
    dropped: Arc<AtomicU64>,
}

impl Write for Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.lines.try_send(line.into()).is_err() {
            self.dropped.fetch_add(1, Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Dropping it writes the last lines.
pub(super) struct Log {
    queue: Queue,
    /// Disconnects when the thread ends.
    ended: Receiver<()>,
}

impl Log {
    /// Sends all of the process's `tracing` events to standard error.
    pub(super) fn start() -> io::Result<Self> {
        let log = Self::to(io::stderr())?;
        let queue = log.queue.clone();
        tracing_subscriber::fmt().with_writer(move || queue.clone()).with_target(false).init();
        Ok(log)
    }

    fn to(mut out: impl Write + Send + 'static) -> io::Result<Self> {
        let ((lines, waiting), (running, ended)) =
            (mpsc::sync_channel(MAX_WAITING), mpsc::channel());
        let queue = Queue { lines, dropped: Arc::default() };
        let dropped = queue.dropped.clone();
        std::thread::Builder::new().name("log".into()).spawn(move || {
            for line in waiting.into_iter().take_while(|line| !line.is_empty()) {
                let count = dropped.swap(0, Relaxed);
                if count > 0 && writeln!(out, "{count} log lines were dropped").is_err() {
                    dropped.fetch_add(count, Relaxed);
                }
                dropped.fetch_add(out.write_all(&line).is_err().into(), Relaxed);
            }
            drop(running);
        })?;
        Ok(Self { queue, ended })
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let _ = self.queue.write(&[]);
        let _ = self.ended.recv_timeout(FLUSH_TIMEOUT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::BufRead;

    #[test]
    fn an_unread_log_blocks_nobody_and_counts_what_it_drops() {
        let (reader, writer) = io::pipe().unwrap();
        let mut log = Log::to(writer).unwrap();
        let line = "x".repeat(999) + "\n";
        (0..20_000).for_each(|_| log.queue.write_all(line.as_bytes()).unwrap());
        let lines = std::thread::spawn(|| io::BufReader::new(reader).lines().collect::<Vec<_>>());
        log.queue.lines.send(Vec::new()).unwrap();
        let count = |line: &str| line.split_once(' ').map_or(1, |it| it.0.parse().unwrap());
        let counts: Vec<u64> = lines.join().unwrap().iter().flatten().map(|it| count(it)).collect();
        assert!(counts.len() < 10_000);
        assert_eq!(counts.iter().sum::<u64>(), 20_000);
    }
}
