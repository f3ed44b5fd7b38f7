//! The whole search, in toy games that need no engine. Each test stops at a time, and not after one.

mod finding;
mod judging;
mod toy;
