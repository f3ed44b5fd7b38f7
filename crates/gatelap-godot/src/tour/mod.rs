//! A run over several scenes.
