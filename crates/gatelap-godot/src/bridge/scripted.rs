//! What scripts do to a run: passing gates, and adding time.
