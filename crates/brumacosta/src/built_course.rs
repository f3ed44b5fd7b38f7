//! A course that a player has built, for the scripts that edit and race it.

use gatelap::ghost::Ghost;
use gatelap_sim::v2::MoverKind;
use godot::prelude::*;
use share::{Design, Editor, Layout, LayoutError, code};

use crate::{exact, vector};

/// A built course. A point is 0 for its start, and counts its gates from 1. A change returns an
/// empty name, or why it is refused: `too_many_gates`, `too_far`, `too_close`, `width` or `bad_start`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct BuiltCourse {
    editor: Editor,
}

fn refusal(outcome: Result<(), LayoutError>) -> StringName {
    let name = match outcome {
        Ok(()) => "",
        Err(LayoutError::TooManyGates) => "too_many_gates",
        Err(LayoutError::TooFar) => "too_far",
        Err(LayoutError::TooClose) => "too_close",
        Err(LayoutError::Width) => "width",
        Err(LayoutError::BadStart) => "bad_start",
    };
    name.into()
}

#[godot_api]
impl BuiltCourse {
    #[constant]
    const MIN_GATES: u32 = share::MIN_GATES as u32;
    #[constant]
    const MAX_GATES: u32 = share::MAX_GATES as u32;
    /// The most characters in its name, and in its maker's.
    #[constant]
    const MAX_NAME: u32 = share::MAX_NAME as u32;
    #[constant]
    const MAX_MAKER: u32 = share::MAX_MAKER as u32;

    /// A course for that mover with no gates yet, or null if the mover cannot start there.
    #[func]
    fn begin(mover: StringName, start: Vector3) -> Option<Gd<Self>> {
        let layout = Layout::new(MoverKind::named(&mover.to_string())?, exact(start)).ok()?;
        Some(Self::of(Design::new(layout)))
    }

    #[func]
    fn get_title(&self) -> String {
        self.design().name().to_owned()
    }

    #[func]
    fn set_title(&mut self, title: String) {
        self.editor.design.set_name(&title);
    }

    #[func]
    fn get_maker(&self) -> String {
        self.design().maker().to_owned()
    }

    #[func]
    fn set_maker(&mut self, maker: String) {
        self.editor.design.set_maker(&maker);
    }

    /// The number of its light. A stranger's code may hold any up to 255.
    #[func]
    fn get_hour(&self) -> u8 {
        self.design().hour
    }

    #[func]
    fn set_hour(&mut self, hour: u8) {
        self.editor.design.hour = hour;
    }

    #[func]
    fn get_mover(&self) -> StringName {
        self.layout().vehicle().name().into()
    }

    /// What the records call it. It changes with the start and the gates.
    #[func]
    fn get_id(&self) -> String {
        self.layout().id()
    }

    /// The start, and then the middle of each gate.
    #[func]
    fn get_points(&self) -> PackedVector3Array {
        self.layout().points().into_iter().map(vector).collect()
    }

    /// Each gate's `transform`, whose -Z is the way through it, and its `width`.
    #[func]
    fn get_gates(&self) -> Array<VarDictionary> {
        let points = self.layout().points();
        let file = self.layout().file();
        let describe = |(index, width): (usize, u8)| {
            let centre = points[index + 1];
            let forward = file.as_ref().map(|file| file.course.gates()[index].forward());
            let forward = vector(forward.unwrap_or((centre - points[index]).with_y(0.0)));
            let forward = forward.try_normalized().unwrap_or(Vector3::FORWARD);
            let right = forward.cross(Vector3::UP).try_normalized().unwrap_or(Vector3::RIGHT);
            let basis = Basis::from_cols(right, right.cross(forward), -forward);
            vdict! { "transform" => Transform3D::new(basis, vector(centre)), "width" => f64::from(width) }
        };
        self.layout().widths().enumerate().map(describe).collect()
    }

    /// What `gatelap check` finds wrong: each fault's `rule`, `point` and `place`.
    #[func]
    fn get_faults(&self) -> Array<VarDictionary> {
        let describe = |fault: gatelap_lab::check::Finding| {
            let rule = StringName::from(fault.rule.name());
            vdict! { "rule" => &rule, "point" => fault.gate as u32 + 1, "place" => vector(fault.place) }
        };
        self.layout().faults().into_iter().map(describe).collect()
    }

    /// Whether it has enough gates to be raced.
    #[func]
    fn can_race(&self) -> bool {
        self.layout().file().is_some()
    }

    /// Its course file.
    #[func]
    fn get_text(&self) -> String {
        self.design().text()
    }

    /// The time of its maker's best run, or `INF` if they have not finished it.
    #[func]
    fn get_author_time(&self) -> f64 {
        self.design().author().map_or(f64::INFINITY, |author| author.time.seconds())
    }

    /// That run as a ghost file, under the maker's name. It is empty if there is none.
    #[func]
    fn get_author_ghost(&self) -> PackedByteArray {
        let ghost = self.design().author().and_then(|author| author.ghost.as_ref());
        let named = ghost.map(|ghost| ghost.with_name(self.design().maker()));
        named.map(|ghost| ghost.to_bytes().into()).unwrap_or_default()
    }

    /// Makes the run in that ghost file the author's, if it counts and is the best. Returns whether it did.
    #[func]
    fn offer_run(&mut self, ghost: PackedByteArray) -> bool {
        Ghost::from_bytes(ghost.as_slice()).is_ok_and(|run| self.editor.design.offer_run(&run))
    }

    /// Whether the run in that ghost file counts on this course.
    #[func]
    fn counts(&self, ghost: PackedByteArray) -> bool {
        Ghost::from_bytes(ghost.as_slice()).is_ok_and(|run| self.design().counts(&run))
    }

    #[func]
    fn get_code(&self, with_ghost: bool) -> String {
        code::of_course(self.design(), with_ghost)
    }

    #[func]
    fn add_after(&mut self, point: u32, place: Vector3) -> StringName {
        refusal(self.editor.add_after(point as usize, exact(place)))
    }

    #[func]
    fn move_to(&mut self, point: u32, place: Vector3) -> StringName {
        refusal(self.editor.move_to(point as usize, exact(place)))
    }

    #[func]
    fn widen(&mut self, point: u32, metres: i8) -> StringName {
        refusal(self.editor.widen(point as usize, metres))
    }

    #[func]
    fn remove(&mut self, point: u32) -> StringName {
        refusal(self.editor.remove(point as usize))
    }

    #[func]
    fn can_undo(&self) -> bool {
        self.editor.can_undo()
    }

    #[func]
    fn can_redo(&self) -> bool {
        self.editor.can_redo()
    }

    #[func]
    fn undo(&mut self) {
        self.editor.undo();
    }

    #[func]
    fn redo(&mut self) {
        self.editor.redo();
    }

    pub fn of(design: Design) -> Gd<Self> {
        Gd::from_object(Self { editor: Editor::new(design) })
    }

    fn design(&self) -> &Design {
        &self.editor.design
    }

    fn layout(&self) -> &Layout {
        self.design().layout()
    }
}
