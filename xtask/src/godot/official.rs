//! Downloads the official release of Godot, and checks it against its published sums.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha512};

pub const RELEASES: &str = "https://github.com/godotengine/godot-builds/releases/download";
const VERSION: &str = "4.6.3-stable";

/// The name of this machine's archive, and of the program in it.
fn names() -> Result<(String, String)> {
    let stem = format!("Godot_v{VERSION}");
    Ok(match (std::env::consts::OS, std::env::consts::ARCH) {
        ("linux", "x86_64") => (format!("{stem}_linux.x86_64.zip"), format!("{stem}_linux.x86_64")),
        ("linux", "aarch64") => (format!("{stem}_linux.arm64.zip"), format!("{stem}_linux.arm64")),
        ("windows", "x86_64") => {
            (format!("{stem}_win64.exe.zip"), format!("{stem}_win64_console.exe"))
        }
        ("windows", "aarch64") => {
            (format!("{stem}_windows_arm64.exe.zip"), format!("{stem}_windows_arm64_console.exe"))
        }
        ("macos", _) => {
            (format!("{stem}_macos.universal.zip"), "Godot.app/Contents/MacOS/Godot".to_owned())
        }
        (system, processor) => bail!("there is no official Godot for {system} on {processor}"),
    })
}

pub fn program(cache: &Path) -> Result<PathBuf> {
    Ok(cache.join(VERSION).join(names()?.1))
}

fn download(url: &str, into: &mut impl Write) -> Result<()> {
    #[allow(
        deprecated,
        reason = "it lacks post-quantum key exchange, which a public download can do without"
    )]
    rustls::crypto::ring::default_provider().install_default().ok();
    let mut config = ureq::Agent::config_builder().timeout_connect(Some(Duration::from_secs(20)));
    if url.starts_with("http://127.0.0.1") {
        config = config.proxy(None);
    }
    let response = config
        .build()
        .new_agent()
        .get(url)
        .call()
        .with_context(|| format!("cannot download {url}"))?;
    let bar = ProgressBar::new(response.body().content_length().unwrap_or(0));
    let bar =
        bar.with_style(ProgressStyle::with_template("{bar:30} {bytes}/{total_bytes}, {eta} left")?);
    io::copy(&mut bar.wrap_read(response.into_body().into_reader()), into)
        .with_context(|| format!("{url} broke off"))?;
    bar.finish_and_clear();
    Ok(())
}

/// Downloads one archive of a release into a temporary file, and checks it.
fn fetch_archive(release: &str, name: &str, cache: &Path) -> Result<zip::ZipArchive<File>> {
    eprintln!("Downloading {name} (once)");
    let mut sums = Vec::new();
    download(&format!("{release}/SHA512-SUMS.txt"), &mut sums)?;
    let sums = String::from_utf8(sums)?;
    let published = sums
        .lines()
        .find_map(|line| line.trim_end().strip_suffix(name))
        .with_context(|| format!("{name} has no published sum"))?;
    let mut archive = tempfile::tempfile_in(cache)?;
    download(&format!("{release}/{name}"), &mut archive)?;
    archive.rewind()?;
    let mut sum = Sha512::new();
    io::copy(&mut archive, &mut sum)?;
    ensure!(
        published.trim_end_matches([' ', '*']) == format!("{:x}", sum.finalize()),
        "{name} does not match its published sum"
    );
    Ok(zip::ZipArchive::new(archive)?)
}

pub fn fetch_editor(releases: &str, cache: &Path) -> Result<PathBuf> {
    let (name, _) = names()?;
    let mut archive = fetch_archive(&format!("{releases}/{VERSION}"), &name, cache)?;
    let unpacked = tempfile::tempdir_in(cache)?;
    archive.extract(&unpacked)?;
    fs::remove_dir_all(cache.join(VERSION)).ok();
    fs::rename(unpacked.keep(), cache.join(VERSION))?;
    program(cache)
}

/// Returns a folder with the `wanted` templates of a release such as `4.6.3.stable`.
pub fn fetch_templates(
    releases: &str,
    release: &str,
    wanted: &[String],
    cache: &Path,
) -> Result<PathBuf> {
    let (numbers, status) = release.rsplit_once('.').context("Godot gave no version")?;
    let tag = format!("{numbers}-{status}");
    let folder = cache.join(format!("{tag}-templates"));
    if folder.exists() {
        return Ok(folder);
    }
    let name = format!("Godot_v{tag}_export_templates.tpz");
    let mut archive = fetch_archive(&format!("{releases}/{tag}"), &name, cache)?;
    let unpacked = tempfile::tempdir_in(cache)?;
    for template in wanted {
        let packed = archive.by_name(&format!("templates/{template}"));
        let mut packed = packed.with_context(|| format!("{name} has no {template}"))?;
        io::copy(&mut packed, &mut File::create(unpacked.path().join(template))?)?;
    }
    fs::rename(unpacked.keep(), &folder)?;
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Cursor};
    use std::net::TcpListener;

    use super::*;

    /// Serves a release on loopback, with `extra` bytes that its published sum does not cover.
    fn serve(archive_name: &str, file_name: &str, extra: &[u8]) -> String {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file(file_name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(b"an editor").unwrap();
        let archive = archive.finish().unwrap().into_inner();
        let sums = format!("00  other.zip\n{:x}  {archive_name}\n", Sha512::digest(&archive));
        let (listener, bodies) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            [sums.into_bytes(), [&archive, extra].concat()],
        );
        let address = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            for body in bodies {
                let (mut stream, _) = listener.accept().unwrap();
                BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|line| !line.is_empty())
                    .count();
                write!(
                    stream,
                    "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                    body.len()
                )
                .unwrap();
                stream.write_all(&body).unwrap();
            }
        });
        address
    }

    fn fetch_from_loopback(extra: &[u8]) -> (tempfile::TempDir, Result<PathBuf>) {
        let (archive_name, program_name) = names().unwrap();
        let cache = tempfile::tempdir().unwrap();
        let fetched = fetch_editor(&serve(&archive_name, &program_name, extra), cache.path());
        (cache, fetched)
    }

    #[test]
    fn the_templates_of_the_editors_release_are_downloaded_once() {
        let address = serve("Godot_v4.5-stable_export_templates.tpz", "templates/macos.zip", b"");
        let cache = tempfile::tempdir().unwrap();
        for _ in 0..2 {
            let wanted = ["macos.zip".to_owned()];
            let folder = fetch_templates(&address, "4.5.stable", &wanted, cache.path()).unwrap();
            assert_eq!(fs::read(folder.join("macos.zip")).unwrap(), b"an editor");
        }
    }

    #[test]
    fn a_release_that_matches_its_sum_is_unpacked() {
        let (_cache, program) = fetch_from_loopback(b"");
        assert_eq!(fs::read(program.unwrap()).unwrap(), b"an editor");
    }

    #[test]
    fn one_that_does_not_leaves_nothing_behind() {
        let (cache, program) = fetch_from_loopback(b"!");
        assert!(program.unwrap_err().to_string().ends_with("does not match its published sum"));
        assert_eq!(cache.path().read_dir().unwrap().count(), 0);
    }
}
