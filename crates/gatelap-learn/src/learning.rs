//! Learns a course: tries the actions, maps the level, searches, and confirms the best run.

use std::time::{Duration, Instant};

use gatelap::ghost::Ghost;
use gatelap::inputs::Tape;
use gatelap::{Course, RaceTime};
use gatelap_drive::{Detail, Ending, Level, Outcome, PIXELS_PER_METRE};
use glam::DVec3;

use crate::knowledge::Knowledge;
use crate::map::Map;
use crate::probe::{self, Findings};
use crate::search::{Champion, Methods, Searcher, Setting};
use crate::{Halt, Problem, Repeatability, Session, track};

/// The best run is played again in a fresh process, and handed over, about this often.
const BETWEEN_SAVES: Duration = Duration::from_secs(30);
/// After a stop, the last of those has this long.
pub(crate) const GRACE: Duration = Duration::from_secs(60);
/// The search leaves this many times as long as the one before took for that.
const RESERVE: f64 = 1.5;
/// The name in the pilot's ghosts.
const NAME: &str = "Pilot";

/// How to learn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Learning {
    /// Runs to start from, such as the developer's own, or an earlier one of the pilot's.
    pub runs: Vec<Ghost>,
    /// Go by the gates alone, and not by the course's road.
    pub ignores_road: bool,
    /// Stop as soon as a run is this fast.
    pub enough: Option<RaceTime>,
    /// The methods to use.
    pub methods: Methods,
    /// The seed of the search's random choices.
    pub seed: u64,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// How many tries it has made.
    pub tries: u64,
    /// The most gates that any has passed.
    pub passed: usize,
    /// How many gates a whole run passes.
    pub passes: usize,
    /// The best time.
    pub best: Option<RaceTime>,
}

/// What a search has to tell while it works.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum News<'a> {
    /// It has found out what the actions do. Each clause is about one or two of them.
    Controls(&'a [String]),
    /// It has made another try.
    Progress(Progress),
    /// This many modelled players have raced.
    Players(usize),
    /// This is the best run so far. It is worth saving at once.
    Run(&'a Ghost),
}

/// Where a try ended without a finish.
#[derive(Clone, Debug)]
pub struct Failure {
    /// In metres, in the world's space.
    pub position: DVec3,
    /// How many gates it had passed.
    pub passed: usize,
    /// Why it ended.
    pub ending: Ending,
}

impl Failure {
    pub(crate) fn of(outcome: &Outcome) -> Option<Self> {
        let last = outcome.samples.last().filter(|_| outcome.millis.is_none())?;
        Some(Self {
            position: last.position,
            passed: last.passed as usize,
            ending: outcome.ending.clone(),
        })
    }

    /// Its position as the game's editor shows it: in metres in 3D, and in pixels in 2D.
    pub fn place_in(&self, level: &Level) -> Vec<f64> {
        if level.is_flat {
            vec![self.position.x * PIXELS_PER_METRE, self.position.z * PIXELS_PER_METRE]
        } else {
            self.position.to_array().to_vec()
        }
    }
}

impl Progress {
    /// The best time, or how far the best try has got, as the beginning of a sentence.
    pub fn describe(&self) -> String {
        match self.best {
            Some(time) => format!("The best time is {time}"),
            None => format!("The best try has passed {} of {} gates", self.passed, self.passes),
        }
    }
}

impl Learned {
    /// How far the pilot got, as what follows "the pilot".
    pub fn describe_failure(&self, course: &Course) -> String {
        let Some(furthest) = &self.furthest else { return "had no time for a try".to_owned() };
        let index = furthest.passed % course.gates().len();
        let mut text = format!(
            "passed {} of {} gates, and on the way to gate {index} {}",
            furthest.passed,
            course.passes(),
            furthest.ending.describe()
        );
        if course.gates()[index].is_scripted() {
            text += ". Only a script passes that gate";
        }
        text
    }
}

/// What a search has come to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Learned {
    /// The fastest run, with its inputs. There is none if nothing finished.
    pub run: Option<Ghost>,
    /// What the actions do.
    pub findings: Findings,
    /// When the first try finished.
    pub first_finish: Option<Instant>,
    /// The try that got furthest without finishing.
    pub furthest: Option<Failure>,
    /// Whether the same inputs gave the same run.
    pub is_deterministic: bool,
    /// Where the tries ended that did not finish.
    pub failures: Vec<Failure>,
    /// What the user should know beside the result.
    pub warnings: Vec<String>,
    pub(crate) knowledge: Option<Knowledge>,
    pub(crate) furthest_tape: Option<Tape>,
}

/// A search that is under way.
struct Lesson<'a> {
    session: &'a mut Session,
    searcher: Searcher,
    tell: &'a mut dyn FnMut(News),
    run: Option<Ghost>,
    first_finish: Option<Instant>,
    /// How long it took to confirm the last run.
    confirming: Duration,
}

impl Session {
    /// Whether the pilot made this run.
    pub fn is_pilots(ghost: &Ghost) -> bool {
        Knowledge::is_in(ghost) || ghost.name() == NAME && ghost.has_inputs()
    }

    /// A try's ghost file as a run of the pilot's.
    pub(crate) fn pilots_run(
        &self,
        file: &[u8],
        knowledge: Option<Knowledge>,
    ) -> Result<Ghost, Problem> {
        let lack =
            || Problem::BadInput("the trial made no ghost; leave its record_ghost on".to_owned());
        let ghost = Ghost::from_bytes(file).map_err(|_| lack())?.with_name(NAME);
        Ok(match knowledge {
            Some(knowledge) => knowledge.attached_to(&ghost, &self.level),
            None => ghost,
        })
    }

    /// Whether the level has the colliders that the pilot made this run among, and still bears it out.
    pub fn is_unchanged_since(&mut self, run: &Ghost, halt: &Halt) -> Result<bool, Problem> {
        Ok(Knowledge::is_of_level(run, &self.level) && self.verify(run, halt)?.is_ok())
    }

    /// Searches for the fastest run until `halt` is due. A stop keeps the best so far.
    pub fn learn(
        &mut self,
        learning: &Learning,
        halt: &Halt,
        tell: &mut dyn FnMut(News),
    ) -> Result<Learned, Problem> {
        let findings = probe::probe(self, halt).map_err(|problem| {
            match (problem, self.pool.script_errors()) {
                (Problem::NoControls, Some(errors)) => Problem::BrokenScript(errors),
                (problem, _) => problem,
            }
        })?;
        tell(News::Controls(&probe::describe(&findings.controls, &self.level.opening.actions)));
        let make_map = if learning.methods.map { Map::new } else { Map::without_colliders };
        let setting = Setting {
            blank: self.blank_try(),
            map: make_map(&self.level, self.course(), &findings),
            findings: findings.clone(),
            methods: learning.methods,
            has_countdown: self.course().rules().countdown.is_some(),
            seed: learning.seed,
        };
        let searcher = Searcher::new(setting, halt);
        let mut lesson = Lesson {
            session: self,
            searcher,
            tell,
            run: None,
            first_finish: None,
            confirming: Duration::ZERO,
        };
        lesson.begin(learning, halt)?;
        let ended = lesson.search(learning.enough, halt);
        let confirmed = lesson.confirm(&Halt::after(GRACE));
        let mut warnings = lesson.warnings();
        match ended.and(confirmed) {
            Err(problem) if lesson.run.is_none() && problem != Problem::Stopped => {
                return Err(problem);
            }
            Err(problem) if problem != Problem::Stopped => {
                warnings.push(format!("the search ended early, since {problem}"))
            }
            _ => {}
        }
        let Lesson { searcher, run, first_finish, .. } = lesson;
        Ok(Learned {
            run,
            findings,
            first_finish,
            warnings,
            knowledge: searcher.knowledge(),
            is_deterministic: self.repeatability != Repeatability::Never,
            furthest: searcher.furthest.as_ref().map(|it| it.failure.clone()),
            furthest_tape: searcher.furthest.map(|it| it.tape),
            failures: searcher.endings,
        })
    }
}

impl Lesson<'_> {
    fn begin(&mut self, learning: &Learning, halt: &Halt) -> Result<(), Problem> {
        self.follow_repeatability();
        for ghost in &learning.runs {
            self.start_from(ghost, halt)?;
        }
        if self.searcher.can_steer() {
            if !learning.ignores_road {
                self.searcher.start_from_road(self.session.course());
            }
            self.searcher.start_from_map();
        }
        Ok(())
    }

    fn start_from(&mut self, ghost: &Ghost, halt: &Halt) -> Result<(), Problem> {
        let tape = ghost.inputs().ok().and_then(|tape| self.session.with_own_actions(&tape));
        let mut replay = None;
        if let Some(tape) = tape {
            let outcome = self.session.replay(&tape, halt)?;
            replay = outcome.millis.is_some().then_some(outcome);
        }
        if let Some(outcome) = &replay {
            self.searcher.crown(outcome);
        }
        match (Knowledge::of(ghost), &replay) {
            _ if !self.searcher.can_steer() => {}
            (Some(knowledge), _) => self.searcher.start_from_knowledge(knowledge),
            (None, Some(outcome)) if is_one_attempt(&outcome.samples) => {
                self.searcher.start_from_run(&outcome.samples, Some(&outcome.tape));
            }
            (None, _) => {
                self.searcher.start_from_run(&track::samples_of(ghost, &self.session.level), None)
            }
        }
        Ok(())
    }

    fn follow_repeatability(&mut self) {
        if self.session.repeatability == Repeatability::Never {
            self.searcher.blank.detail = Detail::Ghost;
        }
    }

    fn search(&mut self, enough: Option<RaceTime>, halt: &Halt) -> Result<(), Problem> {
        let passes = self.session.course().passes();
        let is_enough = |searcher: &Searcher| {
            let best = searcher.champion.as_ref().map(|it| RaceTime::from_millis(it.millis));
            best.zip(enough).is_some_and(|(best, enough)| best <= enough)
                && searcher.has_tried_all()
        };
        loop {
            let until = halt.within(halt.left().saturating_sub(self.confirming.mul_f64(RESERVE)));
            let (began, tries) = (Instant::now(), self.session.pool.tries);
            let has_run = self.run.is_some();
            let (tell, first_finish) = (&mut self.tell, &mut self.first_finish);
            self.session.pool.run(&mut self.searcher, &until, |searcher, pool| {
                let best = searcher.champion.as_ref().map(|it| RaceTime::from_millis(it.millis));
                let furthest = searcher.furthest.as_ref().map_or(0, |it| it.failure.passed);
                let passed = if best.is_some() { passes } else { furthest };
                tell(News::Progress(Progress { tries: pool.tries, passed, passes, best }));
                if best.is_some() {
                    first_finish.get_or_insert_with(Instant::now);
                }
                let is_due = if has_run { began.elapsed() > BETWEEN_SAVES } else { best.is_some() };
                !is_due && !is_enough(searcher)
            })?;
            if until.is_due() || self.session.pool.tries == tries {
                return Ok(());
            }
            self.confirm(&Halt::after(GRACE))?;
            if is_enough(&self.searcher) {
                return Ok(());
            }
        }
    }

    /// Plays the champion in a fresh process, which makes its ghost and shows that it can be verified.
    fn confirm(&mut self, halt: &Halt) -> Result<(), Problem> {
        let is_new = |champion: &Champion| {
            self.run.as_ref().is_none_or(|it| champion.millis < it.time().millis())
        };
        let Some(champion) = self.searcher.champion.clone().filter(is_new) else { return Ok(()) };
        let mut file = champion.ghost;
        if file.is_empty() {
            let began = Instant::now();
            let repeated = self.session.repeat_finish(&champion.tape, champion.millis, halt)?;
            self.confirming = began.elapsed();
            let Some(repeated) = repeated else {
                self.session.distrust(&champion.tape, halt)?;
                self.searcher.forget_times();
                self.follow_repeatability();
                return Ok(());
            };
            file = repeated;
        }
        let ghost = self.session.pilots_run(&file, self.searcher.knowledge())?;
        (self.tell)(News::Run(&ghost));
        self.run = Some(ghost);
        Ok(())
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        match self.session.repeatability {
            Repeatability::Exact => {}
            Repeatability::FreshOnly => warnings.push(
                "the level is not the same after a reload, so each try needed a new process, which \
                 is slow. Look for an autoload, a static variable or a resource that a run changes"
                    .to_owned(),
            ),
            Repeatability::Never => warnings.push(
                "the game is not deterministic: the same inputs give different runs, so no run of \
                 it can be verified. `gatelap check --replay` names the node that differs first"
                    .to_owned(),
            ),
        }
        if let Some(errors) = self.session.pool.script_errors() {
            warnings.push(format!("the game's scripts have errors: {errors}"));
        }
        if let Some((problem, count)) = &self.session.pool.failures {
            warnings.push(format!("{count} of the tries were lost, the last since {problem}"));
        }
        warnings
    }
}

fn is_one_attempt(samples: &[gatelap_drive::Sample]) -> bool {
    samples.is_sorted_by_key(|sample| sample.passed)
}
