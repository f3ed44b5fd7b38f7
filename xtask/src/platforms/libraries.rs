//! Reads what each library in the addon's zip asks of the system that loads it.

use std::fs;

use anyhow::{Result, bail, ensure};
use goblin::Object;
use goblin::elf::Elf;
use goblin::elf::program_header::PT_LOAD;
use goblin::mach::header::SIZEOF_HEADER_64;
use goblin::mach::load_command::SIZEOF_LINKEDIT_DATA_COMMAND;
use goblin::mach::{Mach, MachO, constants::cputype};
use goblin::pe::PE;

use super::{Shipment, addon};
use crate::build::{self, ADDON};
use crate::cross::GLIBC;

/// Every Windows 10 has the libraries whose names begin like these.
const WINDOWS_OWN: [&str; 7] =
    ["api-ms-win-", "kernel32", "ntdll", "bcryptprimitives", "advapi32", "userenv", "ws2_32"];
const ANDROID_PAGE: u64 = 16 << 10;

pub fn check(shipment: &Shipment) -> Result<usize> {
    let project = addon::unzipped(shipment)?;
    let addon = project.path().join(ADDON);
    let extension = fs::read_to_string(addon.join("gatelap.gdextension"))?;
    let libraries = build::files_under(&addon.join("bin"));
    let listed = extension.matches("\"bin/").count();
    ensure!(listed == libraries.len(), "it lists {listed} libraries, and holds {libraries:?}");
    for library in &libraries {
        let name = build::slashed(library);
        ensure!(extension.contains(&format!("\"bin/{name}\"")), "{name} is not listed");
        let bytes = fs::read(addon.join("bin").join(library))?;
        check_library(&name, &bytes).map_err(|fault| fault.context(name))?;
    }
    Ok(libraries.len())
}

fn check_library(name: &str, bytes: &[u8]) -> Result<()> {
    if name.starts_with("web") {
        ensure!(bytes.starts_with(b"\0asm"), "it is no WebAssembly");
        return Ok(());
    }
    match Object::parse(bytes)? {
        Object::Elf(elf) if name.starts_with("android") => check_android(&elf),
        Object::Elf(elf) => check_linux(&elf),
        Object::PE(dll) => check_windows(&dll),
        Object::Mach(Mach::Binary(_)) if name.starts_with("ios") => Ok(()),
        Object::Mach(Mach::Fat(universal)) => {
            let mut processors: Vec<u32> =
                universal.arches()?.iter().map(|it| it.cputype).collect();
            processors.sort_unstable();
            let both = [cputype::CPU_TYPE_X86_64, cputype::CPU_TYPE_ARM64];
            ensure!(processors == both, "it is not for both kinds of Mac");
            for part in universal.arches()? {
                check_room_to_sign(&MachO::parse(part.slice(bytes), 0)?)?;
            }
            Ok(())
        }
        _ => bail!("it is not of its platform's kind"),
    }
}

fn numbers(version: &str) -> Vec<u32> {
    version.split('.').map_while(|part| part.parse().ok()).collect()
}

fn check_linux(elf: &Elf) -> Result<()> {
    let names = elf.dynstrtab.to_vec()?;
    let versions = names.iter().filter_map(|name| name.strip_prefix("GLIBC_"));
    let newest = versions.map(numbers).max().unwrap_or_default();
    ensure!(!newest.is_empty() && newest <= numbers(GLIBC), "it needs glibc {newest:?}");
    Ok(())
}

fn check_android(elf: &Elf) -> Result<()> {
    for segment in elf.program_headers.iter().filter(|header| header.p_type == PT_LOAD) {
        ensure!(segment.p_align >= ANDROID_PAGE, "it cannot be loaded into pages of 16 KiB");
    }
    Ok(())
}

fn check_room_to_sign(library: &MachO) -> Result<()> {
    let header_end = SIZEOF_HEADER_64 + library.header.sizeofcmds as usize;
    let needed = header_end + SIZEOF_LINKEDIT_DATA_COMMAND;
    for section in library.segments.sections().flatten() {
        // A section of zeros has no place in the file.
        let start = section?.0.offset as usize;
        ensure!(start == 0 || start >= needed, "its header has no room for a signature");
    }
    Ok(())
}

fn check_windows(dll: &PE) -> Result<()> {
    for import in &dll.libraries {
        let import = import.to_ascii_lowercase();
        ensure!(WINDOWS_OWN.iter().any(|own| import.starts_with(own)), "it needs {import}");
    }
    Ok(())
}
