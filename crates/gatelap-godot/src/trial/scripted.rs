//! The methods that let a script pass gates and change the clock.
