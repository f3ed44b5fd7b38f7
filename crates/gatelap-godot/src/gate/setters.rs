//! The accessors and methods that the gate nodes of both dimensions have alike.

/// The bindings need every accessor in one block, so a class hands in those that are its own.
macro_rules! setters {
    ($class:ident, $base:ident, $vector:ident, $transform:ident, { $($own:tt)* }) => {
        #[godot_api]
        impl $class {
            $($own)*

            /// Passes this gate now, if it is due, and returns whether it was. The run then says
            /// that a script helped. Any signal can be connected to it; in the editor's dialog,
            /// unbind the signal's arguments.
            #[func(gd_self)]
            fn pass_gate(this: Gd<Self>) -> bool {
                let Some((bridge, way)) = common::place_in_race(&this.upcast()) else {
                    return false;
                };
                bridge.pass_gate(way.index, way.via)
            }

            #[func(gd_self)]
            fn _on_area_touched(this: Gd<Self>, toucher: Gd<Node>) {
                let Some(trial) = common::trial_above(this.get_parent()) else { return };
                let gate = this.instance_id();
                for (_, bridge) in crate::bridge::Bridge::all_on_course_of(trial.instance_id()) {
                    bridge.note_touch(gate, &toucher);
                }
            }

            #[func]
            fn _on_area_ready(&self) {
                self.changed();
            }

            #[func]
            fn set_shape(&mut self, value: i32) {
                if self.shape != value {
                    common::refresh_inspector(&mut self.base_mut());
                }
                self.shape = value;
                self.changed();
            }

            #[func]
            fn set_radius(&mut self, value: f64) {
                self.radius = value;
                self.changed();
            }

            #[func]
            fn set_face_along_course(&mut self, value: bool) {
                self.face_along_course = value;
                self.changed();
            }

            #[func]
            fn set_label(&mut self, value: GString) {
                self.label = value;
                self.changed();
            }

            #[func]
            fn set_extension(&mut self, value: f64) {
                self.extension = value;
                self.changed();
            }

            #[func]
            fn set_motion(&mut self, value: i32) {
                if self.motion == value {
                    return;
                }
                common::refresh_inspector(&mut self.base_mut());
                self.aim_motion(value);
                let was_driven = self.rest.get().is_driven();
                let rest = if was_driven { self.get_rest_transform() } else { self.base().get_transform() };
                self.motion = value;
                self.rest_at(rest, was_driven);
            }

            #[func]
            fn set_motion_period(&mut self, value: f64) {
                self.motion_period = value;
                self.changed();
            }

            #[func]
            fn set_motion_phase(&mut self, value: f64) {
                self.motion_phase = value;
                self.changed();
            }

            #[func]
            fn set_motion_reach(&mut self, value: $vector) {
                self.set_vectors.reach |= across::is_choice(&self.base(), self.motion_reach != value);
                self.motion_reach = value;
                self.changed();
            }

            #[func]
            fn set_motion_pivot(&mut self, value: $vector) {
                self.set_vectors.pivot |= across::is_choice(&self.base(), self.motion_pivot != value);
                self.motion_pivot = value;
                self.changed();
            }

            #[func]
            fn set_motion_degrees(&mut self, value: f64) {
                self.motion_degrees = value;
                self.changed();
            }

            #[func]
            fn set_motion_keeps_facing(&mut self, value: bool) {
                self.motion_keeps_facing = value;
                self.changed();
            }

            #[func]
            fn get_rest_transform(&self) -> $transform {
                Embedded::extract(self.rest.get().pose(self.base().get_transform().embed()))
            }

            #[func]
            fn set_rest_transform(&mut self, value: $transform) {
                self.rest_at(value, true);
            }

            #[func]
            fn get_area(&self) -> Option<Gd<$base>> {
                links::node_with_id(self.links.borrow().chosen_area)?.try_cast().ok()
            }

            #[func]
            fn set_area(&mut self, value: Option<Gd<$base>>) {
                let chosen = value.map(|node| node.instance_id());
                self.links.borrow_mut().choose_area(&self.to_gd().upcast(), chosen);
                self.links_changed();
            }

            #[func]
            fn get_pass_on_touch(&self) -> bool {
                self.links.borrow().passes_on_touch
            }

            #[func]
            fn set_pass_on_touch(&mut self, value: bool) {
                self.links.borrow_mut().passes_on_touch = value;
                self.links_changed();
            }

            #[func]
            fn get_scripted(&self) -> bool {
                self.links.borrow().is_scripted
            }

            #[func]
            fn set_scripted(&mut self, value: bool) {
                self.links.borrow_mut().is_scripted = value;
                self.links_changed();
            }

            #[func]
            fn get_passed_by_freeing(&self) -> Option<Gd<Node>> {
                links::node_with_id(self.links.borrow().doomed)
            }

            #[func]
            fn set_passed_by_freeing(&mut self, value: Option<Gd<Node>>) {
                self.links.borrow_mut().doomed = value.map(|node| node.instance_id());
                self.links_changed();
            }
        }

        impl $class {
            fn changed(&self) {
                common::reload_trial_above(self.base().get_parent());
            }

            fn links_changed(&mut self) {
                let has_area = self.links.borrow().chosen_area.is_some();
                common::follow_in_editor(&mut self.base_mut(), has_area);
                common::refresh_inspector(&mut self.base_mut());
                self.changed();
            }

            fn rest_at(&mut self, rest: $transform, moves_node: bool) {
                let is_loose = self.motion == motion::FREE && self.base().is_inside_tree();
                self.rest.set(Rest::begin(is_loose, rest.embed()));
                if moves_node {
                    self.base_mut().set_transform(rest);
                }
                self.changed();
            }

            fn note_entering(mut this: Gd<Self>) {
                this.set_notify_local_transform(true);
                common::mention_if_left_out(this.get_parent());
                let gate = this.bind();
                if gate.rest.get().is_here() {
                    gate.rest.set(Rest::begin(gate.motion == motion::FREE, gate.pose()));
                }
                // No script has moved the area yet, so this is where its scene has it.
                gate.links.borrow_mut().read_area(&this.clone().upcast());
            }

            fn note_move(&self) {
                if self.rest.get().is_edited_by(self.pose()) {
                    self.note_edit();
                }
            }

            fn note_edit(&self) {
                if self.base().is_inside_tree() {
                    self.changed();
                }
            }

            /// No signal tells of a move of the area or of a change to its shapes.
            fn look_at_area_in_editor(&mut self) {
                let node = self.to_gd().upcast();
                if common::is_turn_of(&node) && self.links.borrow_mut().read_area(&node) {
                    common::follow_in_editor(&mut self.base_mut(), true);
                    self.changed();
                }
            }

            fn pose(&self) -> DAffine3 {
                self.base().get_transform().embed()
            }
        }
    };
}

pub(super) use setters;
