//! The methods that ask what the racer is made of.
