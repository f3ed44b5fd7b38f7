//! What a menu asks the records, with no level loaded.

use godot::prelude::*;

use super::TimeTrialRecords;
use super::board::{TimeTrialBoard, TimeTrialEntry};
use crate::ghost::TimeTrialGhost;

#[godot_api(secondary)]
impl TimeTrialRecords {
    /// The records of a course or a tour in one category, without loading its level. They are those
    /// of the version that was played last, so a faster time from before an edit is not among them.
    /// The board is empty if nothing has been played under this id.
    #[func(gd_self)]
    fn get_board(
        this: Gd<Self>,
        course_id: GString,
        #[opt(default = "")] category: GString,
    ) -> Gd<TimeTrialBoard> {
        Gd::from_object(Self::board(this, &course_id, &category))
    }

    /// The best time on [method get_board], or `INF`.
    #[func(gd_self)]
    fn get_best_time(
        this: Gd<Self>,
        course_id: GString,
        #[opt(default = "")] category: GString,
    ) -> f64 {
        Self::board(this, &course_id, &category).get_best_time()
    }

    /// The best ghost on [method get_board], or null.
    #[func(gd_self)]
    fn get_best_ghost(
        this: Gd<Self>,
        course_id: GString,
        #[opt(default = "")] category: GString,
    ) -> Option<Gd<TimeTrialGhost>> {
        Self::board(this, &course_id, &category).get_best_ghost()
    }

    /// The ten fastest runs on [method get_board], fastest first.
    #[func(gd_self)]
    fn get_top_ten(
        this: Gd<Self>,
        course_id: GString,
        #[opt(default = "")] category: GString,
    ) -> Array<Gd<TimeTrialEntry>> {
        Self::board(this, &course_id, &category).get_top_ten()
    }

    /// Clears [method get_board]. The course's medal and rewards stay, and so do its other categories.
    #[func(gd_self)]
    fn clear_record(this: Gd<Self>, course_id: GString, #[opt(default = "")] category: GString) {
        Self::board(this, &course_id, &category).clear();
    }

    /// The id of every course and tour that has something stored.
    #[func]
    fn get_course_ids(&self) -> PackedStringArray {
        self.all().course_ids().map(GString::from).collect()
    }

    /// The categories that have a best time under this id, with the one played last first.
    #[func]
    fn get_categories(&self, course_id: GString) -> PackedStringArray {
        self.all().categories(&course_id.to_string()).iter().map(GString::from).collect()
    }

    /// The name that a run gets in the top ten if its trial has no `racer_name`.
    #[func]
    fn get_player_name(&self) -> GString {
        self.all().player_name().into()
    }

    /// Sets and saves that name. Clearing records leaves it as it is.
    #[func(gd_self)]
    fn set_player_name(this: Gd<Self>, name: GString) {
        Self::change(this, |all| all.set_player_name(&name.to_string()));
    }
}

impl TimeTrialRecords {
    fn board(this: Gd<Self>, course_id: &GString, category: &GString) -> TimeTrialBoard {
        let id = this.bind().all().last_played(&course_id.to_string(), &category.to_string());
        TimeTrialBoard::of(this, id)
    }
}
