//! A game that plays the levels of a tour.

use std::cell::RefCell;
use std::rc::Rc;

use gatelap::timekeeper::Timekeeper;
use gatelap::tour::{Tour, TourKeeper, TourProgress, Visit};

use super::*;

const TICK: GameTime = GameTime::tick(60);
/// Where the racer appears. At 10 m/s, it is half a second from the first gate.
pub const HOME: f64 = -5.0;

type Book = Rc<RefCell<Records>>;

pub struct Game {
    pub records: Book,
    pub tour: TourKeeper,
    /// At first each has gates at 0, 10 and 20 m.
    pub courses: Vec<CourseBuilder>,
    pub keeper: Timekeeper<Book>,
    visit: Option<Visit>,
    along: f64,
}

impl Game {
    /// Three stages. Gold is 5 s, and silver is 8 s.
    pub fn new() -> Self {
        let records = Book::default();
        let course = |id: &str| Course::builder(id).gates([0.0, 10.0, 20.0].map(ring));
        Self {
            keeper: Timekeeper::new(Rc::clone(&records)),
            records,
            tour: TourKeeper::new(Tour::new("cup", 3, medals(5000, 8000)).unwrap()),
            courses: ["hill", "coast", "town"].map(course).into(),
            visit: None,
            along: HOME,
        }
    }

    pub fn load(&mut self, stage: usize) {
        self.load_as(stage, vec![stage]);
    }

    pub fn load_as(&mut self, course: usize, stages: Vec<usize>) {
        if let Some(visit) = self.visit.take() {
            self.tour.leave(&visit);
        }
        self.keeper = Timekeeper::new(Rc::clone(&self.records));
        self.keeper.set_course(Some(self.courses[course].clone().build().unwrap().into()));
        self.visit = Some(self.tour.visit(stages));
        self.along = HOME;
        self.wait(1);
    }

    pub fn restart(&mut self) {
        self.keeper.begin_restart();
        self.along = HOME;
        self.keeper.arm(x(HOME));
        self.follow();
    }

    pub fn wait(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.keeper.step(TICK, x(self.along));
            self.follow();
        }
    }

    fn follow(&mut self) {
        self.tour.follow(self.visit.as_mut().unwrap(), &mut self.keeper);
    }

    pub fn go(&mut self, to: f64, speed: f64) {
        let from = self.along;
        let ticks = ((to - from).abs() / speed * 60.0).round();
        for tick in 1..=ticks as u32 {
            self.along = from + (to - from) * f64::from(tick) / ticks;
            self.wait(1);
        }
    }

    pub fn play(&mut self, stage: usize, speed: f64) {
        self.load(stage);
        self.go(25.0, speed);
    }

    pub fn play_all(&mut self, speeds: [f64; 3]) {
        for (stage, speed) in speeds.into_iter().enumerate() {
            self.play(stage, speed);
        }
    }

    pub fn progress(&self) -> Option<TourProgress> {
        self.tour.progress(self.visit.as_ref()?, &self.keeper)
    }

    pub fn clock(&self) -> i64 {
        self.progress().unwrap().time.millis()
    }

    pub fn summary(&self) -> Summary {
        summary_of(&self.records.borrow(), "cup", "")
    }

    pub fn ghost_times(&self) -> Vec<i64> {
        self.keeper.ghosts().map(|ghost| ghost.time().millis()).collect()
    }
}
