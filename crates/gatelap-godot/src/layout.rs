//! Makes a course out of a trial's settings, and its gate nodes or its course file.

use gatelap::{
    Course, GatePlan, Medal, Medals, MountRule, RaceTime, Rules, StartLine, course_file,
};
use godot::prelude::*;

use crate::files;

/// The properties of a trial that shape its course, in seconds and metres. Zero means not set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub course_id: String,
    pub course_file: GString,
    pub laps: i32,
    pub circuit: bool,
    pub reverse: bool,
    pub any_order: bool,
    pub countdown: f64,
    pub false_start_distance: f64,
    pub time_limit: f64,
    pub miss_penalty: f64,
    pub medals: [f64; 3],
    pub max_step: f64,
    pub mount: String,
    pub airborne: bool,
    pub max_height: f64,
    pub allow_time_scale: bool,
}

/// A course, and the name to show for it.
#[derive(Clone, Debug)]
pub struct Layout {
    pub course: Course,
    pub name: String,
}

/// Anything but zero is passed on, so that the course can say what is wrong with it.
fn time(seconds: f64) -> Option<RaceTime> {
    (seconds != 0.0).then(|| RaceTime::checked(seconds).unwrap_or_default())
}

impl Settings {
    /// A setting that is not at its default replaces the file's.
    fn rules(&self, mut rules: Rules) -> Rules {
        let usual = Rules::default();
        let unless =
            |own: f64, usual: f64, inherited: f64| if own == usual { inherited } else { own };
        rules.laps = if self.laps == 1 { rules.laps } else { self.laps.max(0) as u32 };
        rules.circuit |= self.circuit;
        rules.any_order |= self.any_order;
        rules.airborne |= self.airborne;
        rules.allow_time_scale |= self.allow_time_scale;
        rules.countdown = time(self.countdown).or(rules.countdown);
        rules.time_limit = time(self.time_limit).or(rules.time_limit);
        rules.miss_penalty = time(self.miss_penalty).or(rules.miss_penalty);
        rules.max_step = unless(self.max_step, usual.max_step, rules.max_step);
        rules.false_start_distance = unless(
            self.false_start_distance,
            usual.false_start_distance,
            rules.false_start_distance,
        );
        rules.max_height = (self.max_height != 0.0).then_some(self.max_height).or(rules.max_height);
        if !self.mount.is_empty() {
            rules.mount = MountRule::named(&self.mount);
        }
        rules
    }

    pub fn lay_out(
        &self,
        usual_id: &str,
        mut gates: Vec<GatePlan>,
        mut start: Option<StartLine>,
    ) -> Result<Layout, String> {
        let (mut id, mut name, mut rules, mut medals) =
            (usual_id.to_owned(), None, Rules::default(), Medals::default());
        if !self.course_file.is_empty() {
            if !gates.is_empty() {
                return Err(
                    "it has both a course_file and gate nodes; clear the one or remove the others"
                        .to_owned(),
                );
            }
            let bytes = files::read(&self.course_file, course_file::MAX_BYTES)?;
            let file = course_file::read(bytes.as_slice())
                .map_err(|error| error.in_file(&self.course_file.to_string()))?;
            let course = &file.course;
            gates = course.gates().iter().map(|gate| gate.plan().clone()).collect();
            (id, name, rules, start) = (
                course.id().to_owned(),
                Some(file.name),
                course.rules().clone(),
                start.or(course.start()),
            );
            medals = course.authored_medals();
        } else if gates.is_empty() {
            return Err(
                "it has no gates; add gate nodes as its children, or set course_file".to_owned()
            );
        }
        for (&medal, own) in Medal::ALL.iter().zip(self.medals.map(time)) {
            medals = medals.with(medal, own.or(medals.time_for(medal)));
        }
        let id = if self.course_id.is_empty() { &id } else { &self.course_id };
        let mut builder = Course::builder(id).gates(gates).rules(self.rules(rules)).medals(medals);
        if let Some(start) = start {
            builder = builder.start(start);
        }
        let course = if self.reverse { builder.reversed() } else { builder }
            .build()
            .map_err(|error| error.to_string())?;
        Ok(Layout { course, name: name.unwrap_or_default() })
    }
}
