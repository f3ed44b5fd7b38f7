//! The socket between a search and a game. It is only ever on the loopback address.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Reply, Request};

/// The environment variable that tells a game to serve a search: a port, a space and a token.
pub const VARIABLE: &str = "GATELAP_HOST";
/// Both ends have to agree on this. Raise its last number with any change to a message.
pub const PROTOCOL: &str = concat!(env!("CARGO_PKG_VERSION"), "/1");
/// How often a game says that it is alive.
pub const HEARTBEAT: Duration = Duration::from_millis(250);

const MAX_MESSAGE_BYTES: usize = 1 << 30;

/// A game's first message. Its form never changes, so that any two versions can tell each other apart.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hello {
    /// The token from [`VARIABLE`].
    pub token: String,
    /// The game's [`PROTOCOL`].
    pub protocol: String,
}

/// Writes one message.
pub fn send(mut stream: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = u32::try_from(bytes.len() - 4).map_err(io::Error::other)?;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    stream.write_all(&bytes)
}

/// Reads one message.
pub fn receive<T: DeserializeOwned>(mut stream: impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > MAX_MESSAGE_BYTES {
        return Err(io::Error::other("the message is too long"));
    }
    let mut bytes = Vec::new();
    stream.take(length as u64).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

/// The game's end of the socket.
pub struct Link {
    stream: Arc<Mutex<TcpStream>>,
    requests: Receiver<Request>,
    frames: Arc<AtomicU64>,
}

impl Link {
    /// Connects as the value of [`VARIABLE`] says.
    ///
    /// The process ends as soon as the other end goes, even if the game hangs, so none is left behind.
    pub fn connect(address: &str) -> io::Result<Self> {
        let malformed = || io::Error::other("it has to be a port, a space and a token");
        let (port, token) = address.split_once(' ').ok_or_else(malformed)?;
        let port: u16 = port.parse().map_err(|_| malformed())?;
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
        stream.set_nodelay(true)?;
        send(&stream, &Hello { token: token.to_owned(), protocol: PROTOCOL.to_owned() })?;

        let (sender, requests) = mpsc::channel();
        let incoming = stream.try_clone()?;
        thread::spawn(move || {
            while let Ok(request) = receive(&incoming) {
                sender.send(request).ok();
            }
            // Running the engine's destructors from here could hang, and nothing needs saving.
            std::process::abort();
        });
        let link = Self { stream: Arc::new(Mutex::new(stream)), requests, frames: Arc::default() };
        link.start_heartbeat();
        Ok(link)
    }

    fn start_heartbeat(&self) {
        let stream = Arc::clone(&self.stream);
        let frames = Arc::clone(&self.frames);
        thread::spawn(move || {
            loop {
                thread::sleep(HEARTBEAT);
                write(&stream, &Reply::Alive(frames.load(Ordering::Relaxed)));
            }
        });
    }

    /// Call it in every frame.
    pub fn note_frame(&self) {
        self.frames.fetch_add(1, Ordering::Relaxed);
    }

    /// Waits for the next request.
    pub fn next_request(&self) -> Option<Request> {
        self.requests.recv().ok()
    }

    /// Answers a request.
    pub fn reply(&self, reply: &Reply) {
        write(&self.stream, reply);
    }
}

/// A failure means that the other end has gone, and the thread that reads then ends the process.
fn write(stream: &Mutex<TcpStream>, reply: &Reply) {
    let stream = stream.lock().unwrap_or_else(PoisonError::into_inner);
    send(&*stream, reply).ok();
}
