//! Runs a calibration behind a progress bar, for `calibrate` and `report`.

use gatelap_sim::v1::INFUSION;
use gatelap_workshop::calibrate::{Calibration, Settings};
use gatelap_workshop::{InputError, Project, Simulator};
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::Model;

/// The bar moves once in this many laps.
const LAPS_PER_UPDATE: usize = 32;

pub fn settings(project: &Project, model: &Model) -> Settings {
    let mut settings = Settings::default();
    settings.seed = model.seed;
    settings.laps = model.laps as usize;
    settings.items = model.items.clone();
    settings.forbidden = model.forbidden.clone();
    // This flag is accepted for any vehicle, and means nothing to one that cannot drink.
    if model.infusion && project.vehicle_items().contains(&INFUSION) {
        settings.items.push(INFUSION.to_owned());
    }
    settings
}

pub fn run(project: &Project, model: &Model) -> Result<Calibration, InputError> {
    let settings = settings(project, model);
    let simulator = Simulator::new(project)?;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} laps");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let calibration = simulator.calibrate(&settings, &|done, total| {
        if done % LAPS_PER_UPDATE == 0 {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    });
    bar.finish_and_clear();
    calibration
}
