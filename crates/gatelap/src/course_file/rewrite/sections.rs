//! Brings `[rules]`, `[start]` and `[medals]` up to date.

use super::keys::{self, Keys};
use super::precision::{START_DIRECTION, same_direction, same_length};
use crate::course_file::CourseFileError;
use crate::{Course, Medal, Rules, StartLine};

pub(super) fn update_rules(section: &mut Keys, old: &Rules, new: &Rules) {
    if old.laps != new.laps {
        section.set("laps", i64::from(new.laps).into());
    }
    // More than one lap makes a circuit, whatever the key says.
    if new.laps == 1 && old.circuit != new.circuit {
        section.set("circuit", new.circuit.into());
    }
    if old.mount != new.mount {
        section.set("mount", keys::text(new.mount.name()));
    }
    if old.respawn != new.respawn {
        section.set("respawn", keys::text(new.respawn.name()));
    }

    let switches = [
        ("any_order", old.any_order, new.any_order),
        ("airborne", old.airborne, new.airborne),
        ("allow_time_scale", old.allow_time_scale, new.allow_time_scale),
        ("keep_abandoned_segments", old.keep_abandoned_segments, new.keep_abandoned_segments),
    ];
    for (key, old, new) in switches {
        if old != new {
            section.set(key, new.into());
        }
    }

    let times = [
        ("miss_penalty", old.miss_penalty, new.miss_penalty),
        ("countdown", old.countdown, new.countdown),
        ("time_limit", old.time_limit, new.time_limit),
        ("respawn_penalty", old.respawn_penalty, new.respawn_penalty),
    ];
    for (key, old, new) in times {
        if old != new {
            section.set_or_remove(key, new.map(keys::time));
        }
    }

    let lengths = [
        ("false_start_distance", Some(old.false_start_distance), Some(new.false_start_distance)),
        ("max_step", Some(old.max_step), Some(new.max_step)),
        ("max_height", old.max_height, new.max_height),
    ];
    for (key, old, new) in lengths {
        match (old, new) {
            (Some(old), Some(new)) if same_length(old, new) => {}
            _ => section.set_or_remove(key, new.map(keys::number)),
        }
    }
}

pub(super) fn update_start(
    root: &mut Keys,
    old: Option<StartLine>,
    new: Option<StartLine>,
) -> Result<(), CourseFileError> {
    let Some(new) = new else {
        root.remove("start");
        return Ok(());
    };
    let mut section = root.section("start")?;
    section.set_place("position", new.position);
    // A start that was not turned, and has no facing in the file, goes on looking at the first gate.
    if !old.is_some_and(|old| same_direction(old.facing, new.facing, START_DIRECTION)) {
        section.set("facing", keys::point(new.facing));
    }
    Ok(())
}

pub(super) fn update_medals(section: &mut Keys, old: &Course, new: &Course) {
    for &medal in Medal::LADDER {
        let follows_time_limit = medal == Medal::Bronze && section.get(medal.name()).is_none();
        let in_file =
            if follows_time_limit { new.longest_time() } else { old.medals().time_for(medal) };
        if in_file != new.medals().time_for(medal) {
            let time = new.authored_medals().time_for(medal);
            section.set_or_remove(medal.name(), time.map(keys::time));
        }
    }
}
