//! Shows on standard error how a search is getting on.

use std::io::Write;
use std::time::{Duration, Instant};

use gatelap_learn::News;

/// A line is written when there is news, but no sooner than the first and no later than the second.
const BETWEEN_LINES: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(20)];
const LONGEST_LINE: usize = 1000;

pub fn say(line: &str) {
    // If standard error is closed, there is nobody to tell.
    writeln!(std::io::stderr(), "{}", gatelap::text::plain(line, LONGEST_LINE)).ok();
}

pub struct Progress {
    pub began: Instant,
    /// When the last line was written, and what in it was news.
    last: Option<(Instant, String)>,
}

impl Progress {
    pub fn since(began: Instant) -> Self {
        Self { began, last: None }
    }

    pub fn tell(&mut self, news: News) {
        match news {
            News::Controls(clauses) => self.line(&format!("The actions: {}.", clauses.join("; "))),
            News::Progress(progress) => {
                self.update(&progress.describe(), &format!(", after {} tries", progress.tries))
            }
            News::Players(tries) => {
                self.update("Racing modelled players", &format!(", {tries} so far"))
            }
            _ => {}
        }
    }

    fn update(&mut self, news: &str, count: &str) {
        let is_due = |(at, told): &(Instant, String)| {
            at.elapsed() > BETWEEN_LINES[usize::from(told == news)]
        };
        if self.last.as_ref().is_none_or(is_due) {
            self.last = Some((Instant::now(), news.to_owned()));
            self.line(&format!("{news}{count}."));
        }
    }

    fn line(&self, text: &str) {
        let seconds = self.began.elapsed().as_secs();
        say(&format!("{:>3}:{:02}  {text}", seconds / 60, seconds % 60));
    }
}
