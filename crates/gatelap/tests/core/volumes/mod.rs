//! Gates that are volumes, and gates that a script passes.
