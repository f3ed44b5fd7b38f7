//! The runs that are under way. They are kept here and not in the resource, because Godot frees
//! that between two levels, and each level may hold a copy of its own.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gatelap::tour::{Tour, TourKeeper};

pub type SharedKeeper = Rc<RefCell<TourKeeper>>;

thread_local! {
    static KEEPERS: RefCell<BTreeMap<String, SharedKeeper>> = RefCell::default();
    /// The level that has been asked for by itself.
    static LONE_SCENE: RefCell<Option<String>> = RefCell::default();
}

/// A tour that has been changed since its last level gets a new keeper.
pub fn keeper_of(tour: Tour) -> SharedKeeper {
    KEEPERS.with_borrow_mut(|keepers| {
        if let Some(keeper) = keepers.get(tour.id())
            && *keeper.borrow().tour() == tour
        {
            return Rc::clone(keeper);
        }
        let id = tour.id().to_owned();
        let keeper = Rc::new(RefCell::new(TourKeeper::new(tour)));
        keepers.insert(id, Rc::clone(&keeper));
        keeper
    })
}

pub fn next_stage(tour_id: &str) -> Option<usize> {
    KEEPERS.with_borrow(|keepers| keepers.get(tour_id)?.borrow().next_stage())
}

pub fn abandon_all() {
    LONE_SCENE.take();
    for_each_keeper(TourKeeper::abandon);
}

pub fn refresh_rivals() {
    for_each_keeper(TourKeeper::refresh_rival);
}

fn for_each_keeper(work: fn(&mut TourKeeper)) {
    KEEPERS.with_borrow(|keepers| {
        for keeper in keepers.values() {
            work(&mut keeper.borrow_mut());
        }
    });
}

pub fn set_lone_scene(path: String) {
    LONE_SCENE.set(Some(path));
}

/// Whether a level inside these scenes is to be played alone. Any other level ends that request.
pub fn is_played_alone(scenes: &[String]) -> bool {
    LONE_SCENE.with_borrow_mut(|lone| {
        lone.take_if(|path| !scenes.contains(path));
        lone.is_some()
    })
}
