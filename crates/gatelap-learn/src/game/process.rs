//! One process of a game, with a folder of its own in place of the player's.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gatelap::text;
use gatelap_drive::link::{self, Hello};
use gatelap_drive::{Reply, Request};
use tempfile::TempDir;

use super::Game;
use crate::{Halt, Problem};

/// A game has this long to start, and to load its first level.
const LOADING_PATIENCE: Duration = Duration::from_secs(30);
/// Later a frame may take this long, and a few times as long as the slowest so far.
const FRAME_PATIENCE: Duration = Duration::from_secs(5);
const SLOW_FRAME_FACTOR: u32 = 4;
/// If the time runs out this long after the last frame, the game is taken to hang.
const SUSPICIOUS_PAUSE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(5);
const ERROR_LINES_KEPT: usize = 4;
const LONGEST_ERROR_LINE: usize = 300;

/// A child that is ended when it is dropped.
struct Running {
    child: Child,
    errors: Arc<Mutex<VecDeque<String>>>,
    _home: TempDir,
}

impl Running {
    fn spawn(mut command: Command) -> Result<Self, Problem> {
        let program = command.get_program().to_string_lossy().into_owned();
        let failed =
            |error: io::Error| Problem::BadInput(format!("{program} cannot be started: {error}"));
        let home = tempfile::Builder::new().prefix("gatelap-").tempdir().map_err(failed)?;
        // These are where Godot keeps `user://` on Linux, on Windows and on macOS.
        command.env("XDG_DATA_HOME", home.path()).env("APPDATA", home.path());
        command.env("XDG_CONFIG_HOME", home.path()).env("GODOT_SILENCE_ROOT_WARNING", "1");
        if cfg!(target_os = "macos") {
            command.env("HOME", home.path());
        }
        keep_from_interrupts(&mut command);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(failed)?;
        let errors = Arc::default();
        if let Some(stream) = child.stderr.take() {
            let errors = Arc::clone(&errors);
            thread::spawn(move || keep_last_errors(stream, &errors));
        }
        Ok(Self { child, errors, _home: home })
    }

    fn last_errors(&self) -> String {
        let errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        if errors.is_empty() {
            return String::new();
        }
        format!("; its last errors were: {}", Vec::from(errors.clone()).join(" | "))
    }

    /// Call it when the socket has closed, which a dying process does a moment before it ends.
    fn crash(&mut self) -> Problem {
        let waited = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && waited.elapsed() < SUSPICIOUS_PAUSE {
            thread::sleep(POLL);
        }
        thread::sleep(4 * POLL);
        let status = self.child.try_wait().ok().flatten();
        let how = status.map_or("it closed its socket".to_owned(), |status| status.to_string());
        Problem::Crashed(how + &self.last_errors())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Ctrl+C is for the search, which then needs a game to save its best run with.
fn keep_from_interrupts(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}

/// Godot wakes its worker threads several times in each tick. When every core is busy, it is much
/// faster if they do not push the main thread aside. Without `chrt` the game is only slower.
fn schedule_as_batch(child: &Child) {
    if cfg!(target_os = "linux") {
        let mut command = Command::new("chrt");
        command.args(["--batch", "--all-tasks", "--pid", "0"]).arg(child.id().to_string());
        command.output().ok();
    }
}

fn keep_last_errors(stream: impl io::Read, errors: &Mutex<VecDeque<String>>) {
    for line in BufReader::new(stream).split(b'\n').map_while(Result::ok) {
        let line = text::plain(String::from_utf8_lossy(&line).trim(), LONGEST_ERROR_LINE);
        let is_error = line.to_lowercase().contains("error") || line.contains("crashed");
        let mut errors = errors.lock().unwrap_or_else(PoisonError::into_inner);
        if is_error && !errors.contains(&line) {
            errors.push_back(line);
        }
        if errors.len() > ERROR_LINES_KEPT {
            errors.pop_front();
        }
    }
}

/// Runs a command of Godot that ends by itself.
pub fn run_to_end(command: Command, halt: &Halt) -> Result<(), Problem> {
    let mut running = Running::spawn(command)?;
    while matches!(running.child.try_wait(), Ok(None)) {
        if halt.is_due() {
            return Err(Problem::Stopped);
        }
        thread::sleep(POLL);
    }
    Ok(())
}

pub struct Process {
    // The game is killed before its socket closes, or it would abort and leave a core dump.
    running: Running,
    stream: BufReader<TcpStream>,
    patience: Duration,
    slowest_frame: Duration,
}

impl Process {
    pub fn start(mut command: Command, halt: &Halt) -> Result<Self, Problem> {
        let no_socket = |error: io::Error| {
            Problem::BadInput(format!("no socket on 127.0.0.1 can be used: {error}"))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(no_socket)?;
        listener.set_nonblocking(true).map_err(no_socket)?;
        let port = listener.local_addr().map_err(no_socket)?.port();
        let token = format!("{:016x}", RandomState::new().hash_one(port));
        command.env(link::VARIABLE, format!("{port} {token}"));
        let mut running = Running::spawn(command)?;

        let began = Instant::now();
        loop {
            match listener.accept().and_then(|(stream, _)| greet(stream)) {
                Ok((stream, hello)) if hello.token == token => {
                    require_protocol(&hello)?;
                    schedule_as_batch(&running.child);
                    let stream = BufReader::new(stream);
                    let slowest_frame = Duration::ZERO;
                    return Ok(Self { running, stream, patience: LOADING_PATIENCE, slowest_frame });
                }
                _ => thread::sleep(POLL),
            }
            let has_ended = !matches!(running.child.try_wait(), Ok(None));
            let is_late =
                began.elapsed() > if halt.is_due() { SUSPICIOUS_PAUSE } else { LOADING_PATIENCE };
            if halt.is_stopped() {
                return Err(Problem::Stopped);
            } else if has_ended || is_late {
                thread::sleep(4 * POLL);
                return Err(Problem::BadInput(format!(
                    "the game did not load the addon's library, or has an older version of it{}",
                    running.last_errors()
                )));
            }
        }
    }
}

fn greet(stream: TcpStream) -> io::Result<(TcpStream, Hello)> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(FRAME_PATIENCE))?;
    stream.set_write_timeout(Some(LOADING_PATIENCE))?;
    let hello = link::receive(&stream)?;
    Ok((stream, hello))
}

fn require_protocol(hello: &Hello) -> Result<(), Problem> {
    if hello.protocol == link::PROTOCOL {
        return Ok(());
    }
    Err(Problem::BadInput(format!(
        "the game's addon is version {} and this program is {}; use the same version of both",
        text::plain(&hello.protocol, LONGEST_ERROR_LINE),
        link::PROTOCOL
    )))
}

impl Game for Process {
    fn script_errors(&self) -> Option<String> {
        let mut lines = Vec::from(self.running.errors.lock().ok()?.clone());
        lines.retain(|line| line.contains("SCRIPT ERROR") || line.contains("load script"));
        (!lines.is_empty()).then(|| lines.join(" | "))
    }

    fn ask(&mut self, request: &Request, halt: &Halt) -> Result<Reply, Problem> {
        if link::send(self.stream.get_ref(), request).is_err() {
            return Err(self.running.crash());
        }
        let mut frames = None;
        let mut moved_at = Instant::now();
        loop {
            let reply = link::receive(&mut self.stream);
            let still_for = moved_at.elapsed();
            self.slowest_frame = self.slowest_frame.max(still_for);
            match reply {
                Ok(Reply::Alive(count)) if frames.replace(count).is_some_and(|it| it != count) => {
                    moved_at = Instant::now();
                }
                Ok(Reply::Alive(_)) => {}
                Ok(reply) => {
                    self.patience = FRAME_PATIENCE + SLOW_FRAME_FACTOR * self.slowest_frame;
                    return Ok(reply);
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
                {
                    return Err(Problem::Hung(still_for.as_secs()));
                }
                Err(_) => return Err(self.running.crash()),
            }
            let still_for = moved_at.elapsed();
            let is_out_of_time = halt.is_due() && !halt.is_stopped();
            if still_for > self.patience || is_out_of_time && still_for > SUSPICIOUS_PAUSE {
                return Err(Problem::Hung(still_for.as_secs()));
            } else if halt.is_due() {
                return Err(Problem::Stopped);
            }
        }
    }
}
