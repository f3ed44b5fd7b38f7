//! Building courses, and their codes.

mod codes;
mod editing;

use gatelap::ghost::Ghost;
use gatelap_lab::pilot::Autopilot;
use gatelap_lab::{Log, Placement, Vehicle, lap};
use gatelap_sim::v2::{MoverKind, Travel};
use glam::DVec3;
use share::{Design, Editor, Layout};

/// That many gates on a curve, in a place that suits the vehicle.
fn curve(vehicle: MoverKind, gates: u32) -> Editor {
    let (middle, radius) = match vehicle {
        MoverKind::Flyer => (DVec3::new(220.0, 60.0, 220.0), 100.0),
        MoverKind::Rower => (DVec3::new(128.0, 0.0, 28.0), 26.0),
        _ => (DVec3::new(-162.0, 0.0, 36.0), 35.0),
    };
    let point = |number: u32| middle + (DVec3::X * radius).rotate_y(f64::from(number) * 0.55);
    let mut editor = Editor::new(Design::new(Layout::new(vehicle, point(0)).unwrap()));
    for number in 1..=gates {
        editor.add_after(usize::MAX, point(number)).unwrap();
    }
    editor
}

fn run_on(design: &Design, effort: f64) -> Ghost {
    let course = design.layout().file().unwrap().course;
    let (vehicle, world) = (Travel::new(design.layout().vehicle()), &island::get().world);
    let log = Log::placed(&vehicle, &Placement::on_the_line(&course, &vehicle.handling()), world);
    let mut pilot = Autopilot::plain(&course).at_effort(effort);
    lap::record(&course, world, log, &mut pilot, "Maker").1.unwrap()
}

fn finished(vehicle: MoverKind, gates: u32) -> Design {
    let mut design = curve(vehicle, gates).design;
    assert!(design.offer_run(&run_on(&design, 1.0)));
    design
}
