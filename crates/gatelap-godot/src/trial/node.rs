//! What Godot tells a trial as a node.

use gatelap::timekeeper::Pause;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use super::properties::{TimeTrial2D, TimeTrial3D};

macro_rules! node {
    ($class:ident, $interface:ident, $notification:ident) => {
        #[godot_api]
        impl $interface for $class {
            #[func(gd_self)]
            fn enter_tree(mut this: Gd<Self>) {
                this.set_notify_transform(true);
                Self::bridge(&this).enter_tree();
            }

            #[func(gd_self)]
            fn ready(this: Gd<Self>) {
                Self::bridge(&this).add_parts();
            }

            #[func(gd_self)]
            fn exit_tree(this: Gd<Self>) {
                Self::bridge(&this).exit_tree();
            }

            fn on_notification(&mut self, what: $notification) {
                if !self.bridge.is_configured() {
                    return;
                }
                match what {
                    $notification::CHILD_ORDER_CHANGED => self.bridge.mark_stale(),
                    $notification::TRANSFORM_CHANGED => self.bridge.note_move(),
                    $notification::PAUSED => self.bridge.set_paused(Pause::Game, true),
                    $notification::UNPAUSED => self.bridge.set_paused(Pause::Game, false),
                    _ => {}
                }
            }

            #[func(gd_self)]
            fn get_configuration_warnings(this: Gd<Self>) -> PackedStringArray {
                Self::bridge(&this).configuration_warnings()
            }
        }
    };
}

node!(TimeTrial3D, INode3D, Node3DNotification);
node!(TimeTrial2D, INode2D, CanvasItemNotification);
