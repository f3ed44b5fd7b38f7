//! Serves a web export on loopback.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, anyhow};
use tiny_http::{Header, Request, Response};

/// It serves until it is dropped.
pub struct Server {
    server: Arc<tiny_http::Server>,
    port: u16,
}

impl Server {
    /// Port 0 picks a free one. Only a page with threads needs to be isolated from other origins.
    pub fn start(folder: &Path, port: u16, is_isolated: bool) -> Result<Self> {
        let server = tiny_http::Server::http(("127.0.0.1", port))
            .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
        let port = server.server_addr().to_ip().context("the server has no port")?.port();
        let server = Arc::new(server);
        let listener = Arc::clone(&server);
        let folder = folder.to_owned();
        thread::spawn(move || {
            for request in listener.incoming_requests() {
                let file = file_for(&folder, request.url());
                thread::spawn(move || answer(request, file, is_isolated));
            }
        });
        Ok(Self { server, port })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

/// An export has no folders, so only a file that is listed in this one is served.
fn file_for(folder: &Path, url: &str) -> Option<PathBuf> {
    let name = url.split('?').next()?.strip_prefix('/')?;
    let name = if name.is_empty() { "index.html" } else { name };
    let mut entries = folder.read_dir().ok()?.flatten();
    entries.find(|entry| entry.file_name() == name).map(|entry| entry.path())
}

fn content_type(file: &Path) -> &'static str {
    match file.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

/// A browser that leaves in mid-download is no fault.
fn answer(request: Request, path: Option<PathBuf>, is_isolated: bool) {
    let opened = path.and_then(|path| Some((File::open(&path).ok()?, content_type(&path))));
    let Some((file, content_type)) = opened else {
        request.respond(Response::empty(404)).ok();
        return;
    };
    let mut headers = vec![("Content-Type", content_type), ("Cache-Control", "no-cache")];
    if is_isolated {
        headers.push(("Cross-Origin-Opener-Policy", "same-origin"));
        headers.push(("Cross-Origin-Embedder-Policy", "require-corp"));
    }
    let mut response = Response::from_file(file).with_chunked_threshold(usize::MAX);
    for (name, value) in headers {
        response.add_header(Header::from_bytes(name, value).expect("these headers are plain text"));
    }
    request.respond(response).ok();
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::Server;

    #[test]
    fn it_serves_the_folder_and_nothing_beside_it() {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("page");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("index.html"), "the page").unwrap();
        fs::write(folder.join("game.wasm"), "code").unwrap();
        fs::write(parent.path().join("private.txt"), "private").unwrap();
        let server = Server::start(&folder, 0, false).unwrap();
        let get = |path: &str| {
            let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
            write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
            let mut answer = String::new();
            stream.read_to_string(&mut answer).unwrap();
            answer
        };
        assert!(get("/?a=1").ends_with("the page"));
        assert!(get("/game.wasm").contains("application/wasm"));
        assert!(get("/../private.txt").contains(" 404 "));
        assert!(Server::start(&folder, server.port, false).is_err());
    }
}
