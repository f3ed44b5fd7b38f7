//! The node that serves one request after another.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gatelap::inputs::Arrival;
use gatelap_drive::link::Link;
use gatelap_drive::{Reply, Request};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::fingers::release_everything;
use super::playing::Playing;
use super::stage::Stage;
use super::surveying::Surveying;
use super::{VISIT, Visit};

/// What a request has come to.
enum Job {
    Idle,
    /// The last level has gone, and the next comes once a frame has passed with nothing added.
    Clearing(Box<Visit>, Option<Surveying>),
    Surveying(Rc<Visit>, Surveying),
    Playing(Rc<Visit>),
    /// It stands in while a job is worked on, and so is still there after a panic.
    Interrupted,
}

struct Server {
    link: Link,
    stage: Stage,
    job: RefCell<Job>,
}

/// Lets Gatelap's tools drive the game. Scripts have no use for it.
#[derive(GodotClass)]
#[class(no_init, internal, base = Node)]
pub struct TimeTrialHost {
    base: Base<Node>,
    server: Rc<Server>,
}

impl TimeTrialHost {
    pub fn start(link: Link, stage: Stage) {
        let mut parent = stage.node();
        let server = Rc::new(Server { link, stage, job: RefCell::new(Job::Idle) });
        let mut host = Gd::from_init_fn(|base| Self { base, server });
        host.set_process_mode(ProcessMode::ALWAYS);
        host.set_process_priority(i32::MAX);
        parent.add_child_ex(&host).internal(InternalMode::BACK).done();
    }
}

#[godot_api]
impl INode for TimeTrialHost {
    #[func(gd_self)]
    fn process(this: Gd<Self>, _delta: f64) {
        let server = Rc::clone(&this.bind().server);
        server.link.note_frame();
        let target = Visit::current().and_then(|visit| visit.target());
        if !target.is_some_and(|trial| trial.may_step_in_frames()) {
            server.serve();
            return;
        }
        // Such a trial is stepped by a timer's deferred call, and this one comes after that.
        let serve = Callable::from_linked_fn("serve", &this, move |_| server.serve());
        if let Some(mut timer) = this.get_tree().create_timer(0.0) {
            timer.connect_flags("timeout", &serve, ConnectFlags::DEFERRED);
        }
    }
}

impl Server {
    fn serve(&self) {
        let next = match self.job.replace(Job::Interrupted) {
            Job::Idle => self.take_request(),
            Job::Interrupted => {
                self.conclude(&Reply::Refusal("the addon failed in the game".to_owned()))
            }
            Job::Clearing(visit, survey) if self.stage.clear() => Job::Clearing(visit, survey),
            Job::Clearing(visit, survey) => self.open(Rc::from(visit), survey),
            Job::Surveying(visit, mut survey) => match survey.look(&visit) {
                Some(reply) => self.conclude(&reply),
                None => Job::Surveying(visit, survey),
            },
            Job::Playing(visit) => match visit.playing.as_ref().and_then(|it| it.look(&visit)) {
                Some(reply) => self.conclude(&reply),
                None => Job::Playing(visit),
            },
        };
        self.job.replace(next);
    }

    fn conclude(&self, reply: &Reply) -> Job {
        self.link.reply(reply);
        VISIT.take();
        // The level goes while the search reads the reply.
        self.stage.clear();
        self.take_request()
    }

    fn take_request(&self) -> Job {
        let Some(request) = self.link.next_request() else { return Job::Idle };
        release_everything();
        let mut visit = Box::new(Visit {
            stage: self.stage.clone(),
            playing: None,
            seeds: None,
            trials: RefCell::default(),
            dice: RefCell::default(),
            has_asked_for_reload: Cell::new(false),
        });
        match request {
            Request::Survey(survey) => Job::Clearing(visit, Some(Surveying::new(survey))),
            Request::Try(task) => {
                visit.seeds = Some(task.opening.seeds);
                visit.playing = Some(Playing::new(*task, &self.stage));
                Job::Clearing(visit, None)
            }
        }
    }

    fn open(&self, visit: Rc<Visit>, mut survey: Option<Surveying>) -> Job {
        VISIT.set(Some(Rc::clone(&visit)));
        let (scene, arrival) = match (&visit.playing, &survey) {
            (Some(playing), _) => playing.scene(),
            (None, Some(survey)) => (survey.scene.clone(), Arrival::AfterPhysics),
            (None, None) => return Job::Idle,
        };
        let early_seed = visit.playing.as_ref().map_or(0, Playing::early_seed);
        let path = match self.stage.open(&scene, arrival, early_seed) {
            Ok(path) => path,
            Err(problem) => return self.conclude(&Reply::Refusal(problem)),
        };
        if let Some(mut survey) = survey.take() {
            survey.scene = path;
            return Job::Surveying(visit, survey);
        }
        if let Some(playing) = &visit.playing
            && (arrival == Arrival::BeforeTick || visit.target().is_some())
        {
            playing.prepare_first_tick();
        }
        Job::Playing(visit)
    }
}
