//! Keeps several copies of a game busy.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use gatelap_drive::{Outcome, Reply, Request, Try};

use super::{Game, Launcher};
use crate::{Halt, Problem};

/// After this many crashes or hangs in a row, a search gives up.
const MOST_FAILURES_IN_A_ROW: usize = 4;

/// A request, and the process that it needs.
#[derive(Clone)]
pub struct Job {
    pub request: Request,
    pub frame_rate: u32,
    /// It needs a process that has loaded no level yet.
    pub is_fresh: bool,
}

impl Job {
    pub fn of(task: Try) -> Self {
        let frame_rate = task.opening.tick_rate;
        Self { request: Request::Try(Box::new(task)), frame_rate, is_fresh: false }
    }

    pub fn fresh(task: Try) -> Self {
        Self { is_fresh: true, ..Self::of(task) }
    }
}

/// Something that thinks of tries, and learns from them. Several are under way at once.
pub trait Search {
    /// What it needs to remember of a try.
    type Note;

    /// The next try, or none for now. The search is over when none is under way either.
    fn propose(&mut self) -> Option<(Try, Self::Note)>;
    fn absorb(&mut self, note: Self::Note, outcome: Outcome);
}

type Order = (u64, Job, Halt);
type Answer = (u64, Result<Reply, Problem>);

pub struct Pool {
    orders: Option<Sender<Order>>,
    answers: Receiver<Answer>,
    workers: Vec<JoinHandle<()>>,
    script_errors: Arc<Mutex<Option<String>>>,
    next_ticket: u64,
    /// Every try gets a fresh process, since the game keeps something from one level to the next.
    pub is_always_fresh: bool,
    pub tries: u64,
    pub ticks: u64,
    /// The latest crash or hang that a search went on after, and how many there were.
    pub failures: Option<(Problem, usize)>,
}

impl Pool {
    pub fn new(launcher: &Arc<dyn Launcher>, size: usize) -> Self {
        let (orders, queue) = mpsc::channel();
        let (sender, answers) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        let script_errors = Arc::default();
        let start = |_| {
            let errors = Arc::clone(&script_errors);
            let (launcher, queue, sender) =
                (Arc::clone(launcher), Arc::clone(&queue), sender.clone());
            thread::spawn(move || work(&*launcher, &queue, &sender, &errors))
        };
        Self {
            orders: Some(orders),
            answers,
            workers: (0..size.max(1)).map(start).collect(),
            script_errors,
            next_ticket: 0,
            is_always_fresh: false,
            tries: 0,
            ticks: 0,
            failures: None,
        }
    }

    pub fn size(&self) -> usize {
        self.workers.len()
    }

    /// The latest errors that the scripts of any copy have printed.
    pub fn script_errors(&self) -> Option<String> {
        self.script_errors.lock().ok()?.clone()
    }

    fn submit(&mut self, mut job: Job, halt: &Halt) -> u64 {
        job.is_fresh |= self.is_always_fresh;
        self.next_ticket += 1;
        if let Some(orders) = &self.orders {
            orders.send((self.next_ticket, job, halt.clone())).ok();
        }
        self.next_ticket
    }

    fn next_answer(&mut self) -> Answer {
        let answer = self.answers.recv().expect("the workers last as long as the pool");
        if let (_, Ok(Reply::Outcome(outcome))) = &answer {
            self.tries += 1;
            self.ticks += outcome.samples.len() as u64;
        }
        answer
    }

    /// The replies, in the order of the jobs.
    pub fn ask_all(&mut self, jobs: Vec<Job>, halt: &Halt) -> Vec<Result<Reply, Problem>> {
        let count = jobs.len();
        for job in jobs {
            self.submit(job, halt);
        }
        let answers: BTreeMap<_, _> = (0..count).map(|_| self.next_answer()).collect();
        answers.into_values().collect()
    }

    pub fn play_all(&mut self, jobs: Vec<Job>, halt: &Halt) -> Vec<Result<Outcome, Problem>> {
        self.ask_all(jobs, halt).into_iter().map(outcome_of).collect()
    }

    pub fn play(&mut self, job: Job, halt: &Halt) -> Result<Outcome, Problem> {
        self.play_all(vec![job], halt).remove(0)
    }

    /// Runs a search until it is over, `halt` is due, or `goes_on` says no after some try.
    pub fn run<S: Search>(
        &mut self,
        search: &mut S,
        halt: &Halt,
        mut goes_on: impl FnMut(&S, &Self) -> bool,
    ) -> Result<(), Problem> {
        let mut notes = BTreeMap::new();
        let mut failures_in_a_row = 0;
        let mut result = Ok(());
        let mut is_open = true;
        loop {
            // One more than there are games, so that none waits while the search thinks.
            while is_open && !halt.is_due() && notes.len() <= self.size() {
                let Some((task, note)) = search.propose() else { break };
                notes.insert(self.submit(Job::of(task), halt), note);
            }
            if notes.is_empty() {
                return result;
            }
            let (ticket, reply) = self.next_answer();
            let note = notes.remove(&ticket).expect("each ticket has a note");
            match outcome_of(reply) {
                Ok(outcome) => {
                    failures_in_a_row = 0;
                    search.absorb(note, outcome);
                }
                Err(Problem::Stopped) => {}
                Err(problem) => {
                    failures_in_a_row += 1;
                    let count = self.failures.take().map_or(0, |(_, count)| count);
                    self.failures = Some((problem.clone(), count + 1));
                    if failures_in_a_row >= MOST_FAILURES_IN_A_ROW {
                        result = Err(problem);
                    }
                }
            }
            is_open &= result.is_ok() && goes_on(search, self);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.orders = None;
        for worker in self.workers.drain(..) {
            worker.join().ok();
        }
    }
}

fn outcome_of(reply: Result<Reply, Problem>) -> Result<Outcome, Problem> {
    match reply? {
        Reply::Outcome(outcome) => Ok(*outcome),
        Reply::Refusal(cause) => Err(Problem::BadInput(cause)),
        _ => Err(Problem::BadInput("the game did not answer as the addon does".to_owned())),
    }
}

fn work(
    launcher: &dyn Launcher,
    queue: &Mutex<Receiver<Order>>,
    answers: &Sender<Answer>,
    script_errors: &Mutex<Option<String>>,
) {
    let mut running: Option<(Box<dyn Game>, u32)> = None;
    loop {
        let order = queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
        let Ok((ticket, job, halt)) = order else { return };
        let mut serve = || {
            if halt.is_due() {
                return Err(Problem::Stopped);
            }
            let kept = running.take().filter(|(_, rate)| !job.is_fresh && *rate == job.frame_rate);
            let mut game = match kept {
                Some((game, _)) => game,
                None => launcher.launch(job.frame_rate, &halt)?,
            };
            let reply = game.ask(&job.request, &halt)?;
            if let Some(errors) = game.script_errors() {
                *script_errors.lock().unwrap_or_else(PoisonError::into_inner) = Some(errors);
            }
            running = Some((game, job.frame_rate));
            Ok(reply)
        };
        answers.send((ticket, serve())).ok();
    }
}
